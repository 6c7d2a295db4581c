from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.models import User
from accounts.requests import PlayerRequest
from games.matches.models import Match
from games.matches.refusals import Refusal
from games.moderation import forms
from games.moderation.services import deletion, reports


@login_required
def report(request: PlayerRequest, name: str) -> HttpResponse:
    others = User.objects.named(name).exclude(pk=request.user.pk)
    player = get_object_or_404(others, is_bot=False, deleted_at=None)
    match = _match_with(request, player)
    form = forms.ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            reports.report(reporter=request.user, player=player, match=match, **form.cleaned_data)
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
            deletion.delete_account(by=player, player=player, reason=_("At their own request."))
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


def _match_with(request: PlayerRequest, player: User) -> Match | None:
    if not (number := request.GET.get("match")):
        return None
    try:
        return get_object_or_404(Match.objects.of(request.user.pk).of(player.pk), pk=int(number))
    except ValueError:
        raise Http404 from None


def _back(player: User, match: Match | None) -> str:
    if match:
        return match.get_absolute_url()
    return player.get_absolute_url() if player.is_active and not player.is_guest else "/"
