"""The page with a password reset link that a superuser has just made."""

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import submissions
from accounts.models import User
from games.moderation import powers
from games.moderation.admin.base import actor
from games.moderation.admin.measures import page_of
from okiya_site.common import links

SESSION_KEY, SHOWN_FOR_SECONDS = "reset_link", 600


def show(request: HttpRequest, player: User, path: str) -> HttpResponse:
    """A double click or a reload throws this answer away, so the session remembers the link."""
    made = {"player": player.pk, "path": path, "at": timezone.now().timestamp()}
    request.session[SESSION_KEY] = made
    return submissions.acted(_page(request, player, path), then=page_of(player, "reset-link-made"))


def show_again(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(User, pk=pk)
    if not powers.over_account(actor(request), player):
        raise PermissionDenied
    made = request.session.get(SESSION_KEY, {})
    if made.get("player") == pk and timezone.now().timestamp() - made["at"] < SHOWN_FOR_SECONDS:
        return _page(request, player, made["path"])
    messages.warning(request, _("That link is no longer shown. Make another if you need it."))
    return redirect(page_of(player))


def _page(request: HttpRequest, player: User, path: str) -> HttpResponse:
    link = links.to_share(request, path)
    context = {
        **admin.site.each_context(request),
        "title": _("Password reset link for %s") % player,
        "player": player,
        "link": link,
        "only_local": links.is_local(link),
        "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600),
    }
    return render(request, "admin/accounts/user/reset_link.html", context)
