"""Every page links to the club's pages and news, so the row that it reads anyway lists them."""

from django.db import transaction
from django.db.models import Min

from accounts.models import Club
from games.clubhouse.models import Article, Page


@transaction.atomic
def list_pages(**signal: object) -> None:
    club = Club.locked()  # first, or of two changes at once each might miss the other
    club.pages = list(Page.objects.filter(published=True).values("slug", "title", "kind", "public"))
    club.save(update_fields=["pages"])


@transaction.atomic
def date_news(**signal: object) -> None:
    club = Club.locked()
    club.news_since = Article.objects.filter(published=True).aggregate(first=Min("date"))["first"]
    club.save(update_fields=["news_since"])
