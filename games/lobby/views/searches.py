"""Waiting to be paired."""

import math
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts import social
from accounts.models import User
from accounts.notifications import notices
from accounts.requests import PlayerRequest, is_partial, members_only
from games.lobby import alerts, attendance, pairing, services
from games.lobby.models import Search
from games.lobby.presets import PRESETS
from games.lobby.views.redirects import go_back, go_to
from okiya_site.common.refusals import Refusal


@require_POST
@members_only
def join(request: PlayerRequest, preset: str) -> HttpResponse:
    if preset not in PRESETS:
        raise Http404
    try:
        return redirect(pairing.join(player=request.user, preset=PRESETS[preset]))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")


@require_safe
@never_cache
@members_only
def search(request: PlayerRequest, search_id: int) -> HttpResponse:
    """A browser without scripts stays in a live queue by asking for this page."""
    own = request.user.searches.filter(pk=search_id).first()
    if not own:
        messages.info(request, _("That search has ended."))
        return go_to(request, "home")
    if own.match:
        return go_to(request, own.match)
    attendance.keep_alive(own)
    waited = timezone.now() - own.created_at
    offer_in = math.ceil((pairing.BOT_OFFER_AFTER - waited).total_seconds())
    bot = pairing.fitting_bot(own) if offer_in <= 0 else None
    gathering = pairing.gathering_of(own)
    context = {
        "search": own,
        "preset": PRESETS[own.preset],
        "bot": bot,
        "offer_in": offer_in,
        "gathering": gathering,
        "starts_in": gathering and max(timedelta(seconds=1), gathering.time_left),
    }
    return render(request, "lobby/search.html", context)


@require_safe
@never_cache
@login_required
@members_only
def invitation(request: PlayerRequest, search_id: int) -> HttpResponse:
    """Where the notice of someone's search leads. A link must not join a queue by itself."""
    others = Search.objects.present().exclude(player__in=social.shunned_by(request.user.pk))
    notices.see_page(request.user.pk, request.path)
    if not (found := others.filter(pk=search_id).first()):
        messages.info(request, _("That player is no longer looking. You can start a search here."))
        return redirect("lobby")
    if found.player_id == request.user.pk:
        return redirect(found)
    return render(request, "lobby/invitation.html", {"search": found})


@require_POST
@members_only
def take_bot(request: PlayerRequest, search_id: int) -> HttpResponse:
    own = request.user.searches.filter(pk=search_id).first()
    if not own or own.match:
        return redirect("search", search_id)
    bot = User.objects.get(username=pairing.fitting_bot(own).name)
    bots = [bot] * (PRESETS[own.preset].seats - 1)
    try:
        made = services.challenge(challenger=request.user, terms=own.terms, opponents=bots)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(own)
    return redirect(made.match or made)


@require_POST
@members_only
def leave(request: PlayerRequest, search_id: int) -> HttpResponse:
    pairing.leave(player=request.user, search_id=search_id)
    paired = request.user.searches.filter(pk=search_id).first()  # a moment too late
    return redirect(paired or "home")


@require_POST
@members_only
def stop(request: PlayerRequest) -> HttpResponse:
    """End the live searches, and stay on the page, where a puzzle or a match may be going on."""
    pairing.leave_live_queues(player=request.user)
    if is_partial(request):
        return trigger_client_event(HttpResponse(status=204), "okiya:inbox")
    return go_back(request)


@require_POST
@members_only
def choose_alerts(request: PlayerRequest) -> HttpResponse:
    wanted = request.POST.get("alerts") == "on"
    alerts.choose(player=request.user, wanted=wanted)
    if wanted:
        words = _(
            "You will be told when someone wants to play: "
            "at most once in two hours, and never at night."
        )
    else:
        words = _("You will no longer be told when someone wants to play.")
    messages.success(request, words)
    return go_back(request)
