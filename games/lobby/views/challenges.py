from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import social
from accounts.models import Club, User
from accounts.names import clean as clean_name
from accounts.notifications import notices
from accounts.requests import PlayerRequest, ask_to_sign_up, is_member, is_partial
from games.ladder.ladders import Ladder, Pace
from games.ladder.models import Rating
from games.ladder.services import rating_of
from games.lobby import guests, services
from games.lobby.forms import Against, ChallengeForm, StartForm
from games.lobby.models import Challenge, Status
from games.lobby.views.redirects import go_to
from games.matches.views.shortcuts import match_or_404
from games.rules.game import GAMES, default_game
from okiya_site.common import links
from okiya_site.common.refusals import Refusal


def new_match(request: HttpRequest) -> HttpResponse:
    if not (game := GAMES.get(request.GET.get("game", default_game()))):
        raise Http404
    if request.method == "POST":
        form = ChallengeForm(game, request.POST)
    else:
        form = ChallengeForm(game, initial=request.GET.dict())
        if is_partial(request):
            return render(request, "lobby/_length.html", {"length": form.length})
    if not is_member(request) and not (
        form["against"].value() == Against.BOT and Club.get().admits_guests
    ):
        return ask_to_sign_up(request)
    if form.is_valid():
        try:
            made = services.challenge(
                challenger=guests.player_or_guest(request),
                terms=form.terms,
                opponents=form.opponents,
                listed=form.cleaned_data["against"] == Against.ANYONE,
                closes_on_decline=False,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(made.match or made)
    ratings = Rating.objects.filter(player=request.user.pk, provisional=False)
    established = set(ratings.values_list("ladder", flat=True))
    context = {
        "form": form,
        "games": GAMES.values(),
        "member": is_member(request),
        "established": [pace for pace in Pace if Ladder(game.slug, pace).slug in established],
    }
    return render(request, "lobby/new_match.html", context)


@login_required
def names(request: PlayerRequest) -> HttpResponse:
    """Suggestions for the name that is being typed."""
    typed = clean_name(request.GET.get("name", ""))
    others = User.objects.members().exclude(pk=request.user.pk)
    found = others.filter(username__begins=typed)[:8] if typed and typed.isprintable() else []
    return render(request, "lobby/_names.html", {"players": found})


@require_safe
@never_cache
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    shown = get_object_or_404(Challenge.objects.with_places(), pk=code)
    place = shown.place_of(request.user.pk)
    if shown.match and place:
        return go_to(request, shown.match)
    _note_waiting(request, shown)
    if is_partial(request) and shown.is_waiting and not shown.is_table:
        return HttpResponse(status=204)
    if "Page-Hidden" not in request.headers:  # or nothing would call a maker back to this tab
        notices.see_page(request.user.pk, request.path)
    link = links.to_share(request, shown.get_absolute_url())
    context = {
        "challenge": shown,
        "place": place,
        "away": _away(shown, request.user.pk) if place else (),
        "rating": SimpleLazyObject(lambda: rating_of(shown.challenger, shown.terms.ladder)),
        "link": link,
        "link_is_local": links.is_local(link),
        "qr_code": lambda: links.qr_code(link),  # made only if the page shows it
    }
    return render(request, "lobby/challenge.html", context)


@require_POST
def answer(request: HttpRequest, code: str, service: Callable[..., Challenge]) -> HttpResponse:
    """Accept, decline or cancel."""
    answered = get_object_or_404(Challenge, pk=code)
    if not request.user.is_authenticated and not (
        service is services.accept and answered.open_to_guests
    ):
        return redirect(answered)
    try:
        answered = service(challenge_id=code, player=guests.player_or_guest(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(answered)
    if answered.is_waiting and answered.place_of(request.user.pk):
        return redirect(answered)
    return redirect(
        answered.match or answered.rematch_of or ("lobby" if answered.listed else "home")
    )


@require_POST
@login_required
def start(request: PlayerRequest, code: str) -> HttpResponse:
    table, form = get_object_or_404(Challenge, pk=code), StartForm(request.POST)
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    try:
        services.start(
            challenge_id=code,
            player=request.user,
            bot=form.cleaned_data["bot"],
            expected=form.cleaned_data["seated"] or 0,
        )
    except Refusal as refusal:
        # A second click, or one that the last player's came just ahead of, needs no complaint.
        if not Challenge.objects.filter(pk=code, challenger=request.user, status=Status.STARTED):
            messages.error(request, str(refusal))
    table.refresh_from_db()
    return redirect(table.match if table.match and table.place_of(request.user.pk) else table)


@login_required
@never_cache
def rematch(request: PlayerRequest, match_id: int) -> HttpResponse:
    """The rematch buttons of a finished match, and what they do."""
    match = match_or_404(match_id)
    watching, offered = is_partial(request), "offered" in request.GET
    reason = None
    if request.method == "POST":
        try:
            services.rematch(match=match, player=request.user, only_accept=offered)
        except Refusal as refusal:
            reason = str(refusal)
    offers = list(match.rematches.order_by("-created_at"))
    offer = next((each for each in offers if each.status in services.STANDING), None)
    if not watching:
        if reason:
            messages.error(request, reason)
        return redirect((offer.match or offer) if offer else match)
    place = offer and offer.place_of(request.user.pk)
    if offer and offer.match and place and (request.method == "POST" or offered):
        return go_to(request, offer.match)
    ended = offers[0] if offers and not offer else None
    if offer:
        _note_waiting(request, offer)
    elif ended:
        notices.see_page(request.user.pk, match.get_absolute_url())
    context = {
        "match": match,
        "offer": offer,
        "place": place,
        "reason": reason,
        "ended": ended,
        "declined": ended and ended.status == Status.DECLINED,
        "possible": all(seat.player.is_active for seat in match.seats),
    }
    return render(request, "lobby/_rematch.html", context)


def _note_waiting(request: HttpRequest, challenge: Challenge) -> None:
    """A page without a socket has no other way to show that its player is still on the site."""
    place = challenge.place_of(request.user.pk)
    if (
        place
        and place.player_id
        and place.accepted
        and challenge.is_waiting
        and challenge.terms.is_live
    ):
        social.mark_present(place.player_id)


def _away(challenge: Challenge, viewer_id: int | None) -> set[int]:
    """The ids of those at a live table who have left the site."""
    if not (challenge.is_table and challenge.terms.is_live):
        return set()
    others = {each.pk for each in challenge.seated if not each.is_bot and each.pk != viewer_id}
    here = social.present(social.online_since()).filter(pk__in=others)
    return others - set(here.values_list("pk", flat=True))
