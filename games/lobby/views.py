from collections.abc import Callable

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import links
from accounts.models import User
from accounts.requests import PlayerRequest, is_partial
from games.ladder.ladders import Ladder, Pace
from games.ladder.services import rating_of
from games.lobby import listings, services
from games.lobby.forms import Against, ChallengeForm
from games.lobby.models import Challenge
from games.matches.models import Match
from games.matches.refusals import Refusal
from games.rules.registry import DEFAULT_GAME, GAMES


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = {"challenges": listings.open_challenges(), "matches": listings.matches_to_watch()}
    return render(
        request, "lobby/_lists.html" if is_partial(request) else "lobby/lobby.html", context
    )


@login_required
def new_match(request: PlayerRequest) -> HttpResponse:
    if not (game := GAMES.get(request.GET.get("game", DEFAULT_GAME))):
        raise Http404
    if request.method == "POST":
        form = ChallengeForm(game, request.POST)
    else:
        form = ChallengeForm(game, initial=request.GET.dict())
    if form.is_valid():
        try:
            made = services.challenge(
                challenger=request.user,
                terms=form.terms,
                opponents=[form.opponent],
                listed=form.cleaned_data["against"] == Against.ANYONE,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(made.match or made)
    established = [p for p in Pace if not rating_of(request.user, Ladder(game.slug, p)).provisional]
    return render(request, "lobby/new_match.html", {"form": form, "established": established})


@login_required
def names(request: PlayerRequest) -> HttpResponse:
    """Suggestions for the name that is being typed."""
    typed = request.GET.get("name", "").strip()
    others = User.objects.filter(is_active=True, is_bot=False).exclude(pk=request.user.pk)
    found = others.filter(username__istartswith=typed)[:8] if typed and typed.isprintable() else []
    return render(request, "lobby/_names.html", {"players": found})


@require_safe
@never_cache
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    shown = get_object_or_404(Challenge.objects.with_places(), pk=code)
    place = shown.place_of(request.user.pk)
    watching = is_partial(request)
    if shown.match and place:
        url = shown.match.get_absolute_url()
        return HttpResponseClientRedirect(url) if watching else redirect(url)
    if watching and shown.is_waiting:
        return HttpResponse(status=204)
    link = links.to_share(request, shown.get_absolute_url())
    context = {
        "challenge": shown,
        "place": place,
        "rating": rating_of(shown.challenger, shown.terms.ladder),
        "link": link,
        "link_is_local": links.is_local(link),
        "qr_code": segno.make(link, error="m").svg_data_uri(light="#fff"),
    }
    return render(request, "lobby/challenge.html", context)


@require_POST
@login_required
def answer(request: PlayerRequest, code: str, service: Callable[..., Challenge]) -> HttpResponse:
    """Accept, decline or cancel."""
    answered = get_object_or_404(Challenge, pk=code)
    try:
        answered = service(challenge_id=code, player=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(answered)
    if answered.is_waiting:
        return redirect(answered)
    return redirect(
        answered.match or answered.rematch_of or ("lobby" if answered.listed else "home")
    )


@login_required
@never_cache
def rematch(request: PlayerRequest, match_id: int) -> HttpResponse:
    """The rematch buttons of a finished match, and what they do."""
    match = get_object_or_404(Match, pk=match_id)
    watching = is_partial(request)
    reason = None
    if request.method == "POST":
        try:
            services.rematch(match=match, player=request.user)
        except Refusal as refusal:
            reason = str(refusal)
    offer = services.current_rematch(match)
    if not watching:
        if reason:
            messages.error(request, reason)
        return redirect((offer.match or offer) if offer else match)
    if offer and offer.match and (request.method == "POST" or "offered" in request.GET):
        return HttpResponseClientRedirect(offer.match.get_absolute_url())
    context = {
        "match": match,
        "offer": offer,
        "reason": reason,
        "offered": "offered" in request.GET,
    }
    return render(request, "lobby/_rematch.html", context)
