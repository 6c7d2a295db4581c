from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import privacy
from accounts.models import Announcement
from accounts.notifications import notices
from accounts.requests import PlayerRequest, members_only
from games.clubhouse.models import Article, Page, Picture
from okiya_site.common.pictures import cache_if_named

ARTICLES_A_PAGE = 10


@login_not_required
@require_safe
def logo(request: HttpRequest, name: str) -> HttpResponse:
    picture = get_object_or_404(Picture, name=name)
    response = HttpResponse(bytes(picture.png), content_type="image/png")
    return cache_if_named(request, response, picture.fingerprint, timedelta(days=365))


@login_not_required
@require_safe
@never_cache
def page(request: HttpRequest, slug: str) -> HttpResponse:
    """An outsider to a private club does not even learn which other pages there are."""
    may_edit = request.user.has_perm("clubhouse.change_page")
    pages = Page.objects.all() if may_edit else Page.objects.filter(published=True)
    shown = pages.filter(slug=slug).first()
    if privacy.shuts_out(request) and not (shown and shown.public):
        return privacy.turn_away(request)
    if not shown:
        raise Http404
    return render(request, "clubhouse/page.html", {"shown": shown, "may_edit": may_edit})


@require_safe
@never_cache
def news(request: HttpRequest) -> HttpResponse:
    page = Paginator(Article.objects.out(), ARTICLES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "clubhouse/news.html", {"page": page})


@require_safe
@never_cache
def article(request: HttpRequest, article_id: int) -> HttpResponse:
    may_edit = request.user.has_perm("clubhouse.change_article")
    shown = get_object_or_404(Article if may_edit else Article.objects.out(), pk=article_id)
    return render(request, "clubhouse/article.html", {"shown": shown, "may_edit": may_edit})


@require_safe
@members_only
@never_cache
def announcement(request: PlayerRequest, announcement_id: int) -> HttpResponse:
    shown = get_object_or_404(Announcement, pk=announcement_id)
    notices.see_page(request.user.pk, shown.get_absolute_url())
    return render(request, "clubhouse/announcement.html", {"shown": shown})
