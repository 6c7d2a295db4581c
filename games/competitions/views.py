import zlib
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.notifications import notices
from accounts.requests import PlayerRequest, is_partial, members_only
from games.competitions import arenas, cross_tables, downloads, listings, schedules, services
from games.competitions.forms import CompetitionForm
from games.competitions.models import Competition, Entrant, Kind
from games.competitions.waiting import wait_of
from games.lobby.views.redirects import go_to
from games.matches.models import Match
from games.matches.models.match import MatchQuerySet
from games.rules.game import GAMES, default_game
from okiya_site.common import links
from okiya_site.common.refusals import Refusal

A_PAGE, LATEST_WINNERS, ON_THE_PROJECTOR = 30, 6, 10
CROWD = 50  # entrants


@require_safe
@never_cache
def competitions(request: HttpRequest) -> HttpResponse:
    player = request.user if isinstance(request.user, User) else None
    current = Paginator(listings.current(request.user.pk), A_PAGE)
    context = {
        "page": current.get_page(request.GET.get("page")),
        "finished": listings.finished(request.user.pk)[:LATEST_WINNERS],
        "may_organise": not player or player.is_guest or services.may_organise(player),
        "ready_seasons": player and player.is_staff and services.games_without_a_league(),
    }
    return render(request, "competitions/competitions.html", context)


@require_safe
def winners(request: HttpRequest) -> HttpResponse:
    page = Paginator(listings.finished(request.user.pk), A_PAGE).get_page(request.GET.get("page"))
    return render(request, "competitions/winners.html", {"page": page})


@members_only
def new(request: PlayerRequest) -> HttpResponse:
    game, kind = (
        GAMES.get(request.GET.get("game", default_game())),
        request.GET.get("kind", "arena"),
    )
    if not game or game not in services.games() or kind not in Kind.values:
        raise Http404
    form = CompetitionForm(kind, game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(services.create(organiser=request.user, **form.arguments))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "games": services.games(),
        "kinds": [Kind.ARENA, Kind.LEAGUE],
        "may_organise": services.may_organise(request.user),
    }
    return render(request, "competitions/new.html", context)


@require_POST
@members_only
def ready_season(request: PlayerRequest, slug: str) -> HttpResponse:
    if not (game := GAMES.get(slug)):
        raise Http404
    try:
        return redirect(services.create_club_league(organiser=request.user, game=game))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("competitions")


@require_safe
@never_cache
def competition(request: HttpRequest, competition_id: int) -> HttpResponse:
    """Asking for this page, as it does by itself, is what makes a player present in an arena."""
    shown = get_object_or_404(Competition, pk=competition_id)
    context = _own_part(request, shown)
    if answer := _short_answer(request, context):
        return answer
    notices.see_page(request.user.pk, request.path)
    key, own = request.GET.get("key", ""), context["own"]
    page = cross_tables.page_of(shown, request.GET.get("page"), own)
    may_enter = services.may_enter(shown, request.user.pk, key)
    context |= {
        "page": page,
        # The template calls this only if it has no shared table to show.
        "divisions": partial(cross_tables.divisions, shown, page),
        "shares_table": context["is_crowded"] and not cross_tables.is_listed(shown, page, own),
        "has_divisions": cross_tables.has_divisions(shown),
        "winners": shown.entrants.winners().filter(division=1).select_related("player"),
        "next_season": Competition.objects.filter(previous=shown).first(),
        "your_turn": _your_turn(shown, own).defer("setup", "state").with_seats(),
        "may_enter": may_enter,
        "key": key,
        "link": may_enter and links.to_share(request, shown.invitation_path),
        "is_organiser": shown.organiser_id == request.user.pk,
        "needed": schedules.SMALLEST_FIELD,
    }
    if own and shown.is_arena and not is_partial(request):
        # The page before this one may say that it has closed only after this one has been fetched.
        context["again"] = ", load delay:1s"
    template = "_competition.html" if is_partial(request) else "competition.html"
    return render(request, f"competitions/{template}", context)


def _your_turn(league: Competition, own: Entrant | None) -> MatchQuerySet:
    if not own or league.is_arena:
        return Match.objects.none()
    return Match.objects.waiting_for(own.player_id).filter(pairing__competition=league)


@require_safe
@never_cache
def next_match(request: HttpRequest, competition_id: int) -> HttpResponse:
    """What stands under an arena's finished match. Like the page, it keeps a player present."""
    arena = get_object_or_404(Competition, pk=competition_id)
    if not is_partial(request):
        return redirect(arena)
    context = _own_part(request, arena)
    if answer := _short_answer(request, context):
        return answer
    return render(request, "competitions/_next.html", context)


def _own_part(request: HttpRequest, shown: Competition) -> dict[str, Any]:
    now, entered = timezone.now(), shown.entrants.in_table().count()
    every, is_crowded = _seconds_between_polls(shown, entered), shown.is_arena and entered > CROWD
    if own := shown.entrant(request.user.pk):
        arenas.attend(shown, own.player_id, also_for=timedelta(seconds=every if is_crowded else 0))
    wait, has_run_out = wait_of(shown, own, is_crowded=is_crowded), shown.has_run_out(now)
    news: object = shown.revision, entered
    if is_crowded:
        # Something always has changed. Each page gets that once a minute, and not all at once.
        news = (
            (int(now.timestamp()) + (request.user.pk or 0)) // 60,
            own and (own.points, own.state),
        )
    elif shown.is_arena and shown.is_running:
        news = news, list(shown.entrants.filter(present_until__gt=now).order_by("pk").values("pk"))
    turns = list(_your_turn(shown, own).values_list("pk"))
    state = repr((shown.status, has_run_out, news, wait, turns))
    return {
        "competition": shown,
        "own": own,
        "wait": wait,
        "entered": entered,
        "is_crowded": is_crowded,
        "has_run_out": has_run_out,
        "fingerprint": f"{zlib.crc32(state.encode()):x}",
        "every": every,
    }


def _seconds_between_polls(shown: Competition, entered: int) -> int:
    """However large a crowd is, its pages together ask about five times a second."""
    if not shown.is_arena:
        return 30
    return entered // 5 if entered > CROWD else 3


def _short_answer(request: HttpRequest, context: dict[str, Any]) -> HttpResponse | None:
    """Send a page that polls to a match that waits for it, or say that nothing has changed.

    The socket calls the player sooner, but a page that was still loading has not heard that.
    """
    if not is_partial(request):
        return None
    if (wait := context["wait"]) and wait.match and wait.match.awaits_players:
        return go_to(request, wait.match)
    return HttpResponse(status=204) if request.GET.get("seen") == context["fingerprint"] else None


@require_safe
@never_cache
def projector(request: HttpRequest, competition_id: int) -> HttpResponse:
    """The standings for a whole room to read. Whoever is logged in here is not thereby present."""
    shown = get_object_or_404(Competition, pk=competition_id)
    if not shown.is_arena:
        return redirect(shown)
    may_enter = services.may_enter(shown, request.user.pk, request.GET.get("key", ""))
    link = links.to_share(request, shown.invitation_path)
    context = {
        "competition": shown,
        "has_run_out": shown.has_run_out(timezone.now()),
        "division": cross_tables.one_list(shown, 0, ON_THE_PROJECTOR),
        "winners": shown.entrants.winners().filter(division=1).select_related("player"),
        "qr_code": may_enter and not shown.is_over and links.qr_code(link),
    }
    template = "_projector.html" if is_partial(request) else "projector.html"
    return render(request, f"competitions/{template}", context)


@require_POST
@members_only
def join(request: PlayerRequest, competition_id: int) -> HttpResponse:
    key = request.GET.get("key", "")
    return _do(request, services.join, competition_id, player=request.user, key=key)


@require_POST
@members_only
def leave(request: PlayerRequest, competition_id: int) -> HttpResponse:
    only_if_free = "forfeit" not in request.POST
    return _do(
        request, services.leave, competition_id, player=request.user, only_if_free=only_if_free
    )


@require_POST
@members_only
def organise(
    request: PlayerRequest, competition_id: int, service: Callable[..., Competition]
) -> HttpResponse:
    """Start or cancel."""
    return _do(request, service, competition_id, by=request.user)


def _do(
    request: HttpRequest, service: Callable[..., Competition], competition_id: int, **who: object
) -> HttpResponse:
    shown = get_object_or_404(Competition, pk=competition_id)
    had_entered = shown.entrant(request.user.pk)  # and so keeps the link, with which to join again
    try:
        service(competition_id=shown.pk, **who)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(shown)
    return redirect(shown.invitation_path if had_entered else shown)


@require_POST
@members_only
def away(request: PlayerRequest, competition_id: int) -> HttpResponse:
    """A page of the arena is closing."""
    arenas.look_away(get_object_or_404(Competition, pk=competition_id).pk, request.user.pk)
    return HttpResponse(status=204)


@require_safe
@never_cache
def standings_file(request: HttpRequest, competition_id: int) -> HttpResponse:
    shown = get_object_or_404(Competition, pk=competition_id)
    return _file(shown, downloads.standings_csv(shown), "csv", "text/csv")


@require_safe
@never_cache
def calendar_file(request: HttpRequest, competition_id: int) -> HttpResponse:
    shown = get_object_or_404(Competition, pk=competition_id, starts_at__isnull=False)
    link = links.to_share(request, shown.get_absolute_url())
    return _file(shown, downloads.calendar(shown, link), "ics", "text/calendar")


def _file(shown: Competition, content: bytes, suffix: str, content_type: str) -> HttpResponse:
    name = f"{slugify(str(shown)) or 'competition'}.{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, f"{content_type}; charset=utf-8", headers=headers)
