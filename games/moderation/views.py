from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import names
from accounts.models import RetiredName, User
from accounts.requests import PlayerRequest
from games.matches.models import Match
from games.moderation import forms
from games.moderation.services import access, deletion, reports
from okiya_site.common.refusals import Refusal

OWN_REQUEST = gettext_lazy("At their own request.")


@login_required
def report(request: PlayerRequest, name: str) -> HttpResponse:
    player = _reported(request, name)
    match = _match_with(request, player) if player else None
    if not player or player.deleted_at:
        messages.info(request, reports.DELETED)
        return redirect(match or "home")
    form = forms.ReportForm(request.POST if request.method == "POST" else None)
    if not match:
        form.offer_matches(request.user, player)
    if form.is_valid():
        sent: dict[str, Any] = {"match": match, **form.cleaned_data}
        try:
            reports.report(reporter=request.user, player=player, **sent)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. A moderator will look at your report."))
            return redirect(_back(player, match))
    context = {"form": form, "player": player, "match": match, "back": _back(player, match)}
    return render(request, "moderation/report.html", context)


@login_required
@sensitive_post_parameters()
def delete_account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = forms.DeleteAccountForm(
        request.POST if request.method == "POST" else None, player=player
    )
    if form.is_valid():
        try:
            deletion.delete_account(by=player, player=player, reason=OWN_REQUEST)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            auth.logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
    context = {
        "form": form,
        "running": Match.objects.being_played_by(player.pk).count(),
        "last_superuser": deletion.is_last_superuser(player),
    }
    return render(request, "moderation/delete_account.html", context)


@never_cache
def from_moderators(request: HttpRequest) -> HttpResponse:
    """The notices that stand on every page, for one that is already open."""
    return render(request, "notices/_unacknowledged.html")


def _reported(request: PlayerRequest, name: str) -> User | None:
    """The link may be older than a rename. None if it is older than the account's deletion."""
    name = names.clean(name)
    player = User.objects.named(name).first()
    if not player and RetiredName.includes(name):
        player = access.formerly_named(name)
        if not player:
            return None
    if not player or player.is_bot or player == request.user:
        raise Http404
    return player


def _match_with(request: PlayerRequest, player: User) -> Match | None:
    if not (number := request.GET.get("match")):
        return None
    try:
        return get_object_or_404(reports.shared_matches(request.user, player), pk=int(number))
    except ValueError:
        raise Http404 from None


def _back(player: User, match: Match | None) -> str:
    if match:
        return match.get_absolute_url()
    return player.get_absolute_url() if player.is_active and not player.is_guest else "/"
