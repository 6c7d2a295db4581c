from typing import Any

from django import template
from django.db.models import QuerySet
from django.template import Context
from django.utils.safestring import SafeString

from accounts.models import Club
from games.clubhouse import checklist
from games.clubhouse.models import Article, Page
from games.moderation import powers
from okiya_site.common import links, markdown

register = template.Library()
ARTICLES_AT_HOME = 3

register.filter("markdown", markdown.as_html)
register.filter("markdown_as_text", markdown.as_text)
register.filter("for_mail", links.for_mail)


@register.filter
def markdown_for_mail(source: str) -> SafeString:
    return markdown.as_html(source, site_url=links.for_mail("/"))


@register.filter
def picture(club: Club | None, name: str) -> str:
    """Some error pages are rendered without the database, and so without the club."""
    return (club or Club()).picture(name)


@register.simple_tag
def latest_news(club: Club) -> list[Article]:
    return list(Article.objects.out()[:ARTICLES_AT_HOME]) if club.has_news else []


@register.simple_tag
def pages_for_sign_up() -> QuerySet[Page]:
    return Page.objects.filter(published=True, kind__in=Page.AT_SIGN_UP)


@register.simple_tag(takes_context=True)
def first_steps(context: Context | dict[str, Any]) -> checklist.Checklist | None:
    """For an admin, unless one has hidden it."""
    if powers.administers(context["user"]) and context["club"].shows_checklist:
        return checklist.of(context["club"])
    return None
