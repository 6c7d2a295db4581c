"""Waiting to be paired."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.requests import PlayerRequest, members_only
from games.lobby import pairing, services
from games.lobby.presets import PRESETS
from games.lobby.views.redirects import go_to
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
    """Asking for this page is what keeps a player in a live queue."""
    own = request.user.searches.filter(pk=search_id).first()
    if not own:
        messages.info(request, _("That search has ended."))
        return go_to(request, "home")
    if own.match:
        return go_to(request, own.match)
    pairing.keep_alive(own)
    long_wait = timezone.now() - own.created_at >= pairing.BOT_OFFER_AFTER
    context = {"search": own, "bot": long_wait and pairing.fitting_bot(own)}
    return render(request, "lobby/search.html", context)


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
