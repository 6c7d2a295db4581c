"""The standings as a page shows them, with a link to each match."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.core.paginator import Page, Paginator
from django.db.models import Count
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import User
from games.competitions import schedules
from games.competitions.models import Competition, Entrant, Outcome, Pairing
from games.competitions.templatetags.points import points

DIVISIONS_A_PAGE, PLAYERS_A_PAGE, LATEST_RESULTS, RUNNING_SHOWN = 4, 30, 8, 12


@dataclass(frozen=True)
class Cell:
    """One player's part in one match."""

    text: str
    result: str  # win, draw, loss, playing or void
    url: str
    title: str


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    cells: Sequence[Cell | None]
    move: str = ""  # up or down, if the season were to end like this


@dataclass(frozen=True)
class Running:
    players: str
    url: str


@dataclass(frozen=True)
class Division:
    number: int
    rows: list[Row]
    running: list[Running]
    goes_up: int = 0
    goes_down: int = 0


def page_of(competition: Competition, asked: str | None, own: Entrant | None) -> Page[int]:
    """Return a page of a league's division numbers, or of the places in any other list."""
    entrants = competition.entrants.in_table()
    if has_divisions(competition):
        numbers = sorted(set(entrants.values_list("division", flat=True)))
        own_page = (own.division - 1) // DIVISIONS_A_PAGE + 1 if own and own.division else 1
        return Paginator(numbers, DIVISIONS_A_PAGE).get_page(asked or own_page)
    return Paginator(range(entrants.count()), PLAYERS_A_PAGE).get_page(asked)


def has_divisions(competition: Competition) -> bool:
    return bool(competition.ends_at) and not competition.is_arena


def divisions(competition: Competition, page: Page[int]) -> list[Division]:
    if not page.object_list:
        return []
    if has_divisions(competition):
        return _league(competition, list(page.object_list))
    return [one_list(competition, page.start_index() - 1, page.end_index())]


def is_listed(arena: Competition, page: Page[int], entrant: Entrant | None) -> bool:
    places = arena.entrants.by_standing()[page.start_index() - 1 : page.end_index()]
    return bool(entrant and entrant.pk in places.values_list("pk", flat=True))


def one_list(competition: Competition, start: int, end: int) -> Division:
    """Return these places of an arena, with their latest results, or of a list of entrants."""
    entrants = list(competition.entrants.by_standing()[start:end])
    theirs = competition.pairings.filter(match__seat__player__in=[e.player_id for e in entrants])
    pairings = list(competition.pairings.filter(pk__in=theirs.values("pk")).order_by("pk"))
    names = _names(pairings)
    rows = []
    for entrant in entrants:
        latest = [each for each in pairings if entrant.player_id in each.players][-LATEST_RESULTS:]
        rows.append(Row(entrant, [_cell(each, entrant, names) for each in latest]))
    return Division(1, rows, _running(pairings, names)[:RUNNING_SHOWN])


def _league(league: Competition, numbers: list[int]) -> list[Division]:
    counted = league.entrants.in_table().order_by().values_list("division").annotate(Count("pk"))
    sizes = dict(counted) if league.repeats and not league.cancellation else {}
    pairings = list(league.pairings.filter(division__in=numbers).order_by("pk"))
    names = _names(pairings)

    def exchanged(upper: int) -> int:
        has_both = upper in sizes and upper + 1 in sizes
        return schedules.places_exchanged(sizes[upper], sizes[upper + 1]) if has_both else 0

    found = []
    shown = league.entrants.by_standing().filter(division__in=numbers)
    for number, group in groupby(shown, key=lambda entrant: entrant.division):
        entrants, own = list(group), [each for each in pairings if each.division == number]
        up, down = exchanged(number - 1), exchanged(number)
        moves = ["up"] * up + [""] * (len(entrants) - up - down) + ["down"] * down
        if not any(each.ranks for each in own):
            moves = [""] * len(entrants)
        rows = []
        for entrant, move in zip(entrants, moves, strict=True):
            columns = own if league.at_tables else [_between(entrant, e, own) for e in entrants]
            rows.append(Row(entrant, [_cell(each, entrant, names) for each in columns], move))
        found.append(Division(number, rows, _running(own, names), up, down))
    return found


def _between(one: Entrant, other: Entrant, pairings: list[Pairing]) -> Pairing | None:
    both = {one.player_id, other.player_id}
    return next((each for each in pairings if set(each.players) == both), None)


def _cell(pairing: Pairing | None, entrant: Entrant, names: dict[int, str]) -> Cell | None:
    if not (pairing and pairing.match_id and entrant.player_id in pairing.players):
        return None
    seat, url = pairing.players.index(entrant.player_id), reverse("match", args=[pairing.match_id])
    others = [names[each] for each in pairing.players if each != entrant.player_id]
    against = _("Against %s") % get_text_list(others, _("and"))
    if not pairing.outcome:
        return Cell("•", "playing", url, f"{against} · {_('Still being played')}")
    if not pairing.ranks:
        return Cell("–", "void", url, f"{against} · {pairing.get_outcome_display()}")
    rank, last = pairing.ranks[seat], max(pairing.ranks)
    result = "draw" if last == 1 or 1 < rank < last else "win" if rank == 1 else "loss"
    text = points(pairing.points[seat])
    if pairing.outcome == Outcome.PLAYED:
        return Cell(text, result, url, against)
    return Cell(f"{text}*", result, url, f"{against} · {pairing.get_outcome_display()}")


def _running(pairings: list[Pairing], names: dict[int, str]) -> list[Running]:
    return [
        Running(" – ".join(names[p] for p in each.players), reverse("match", args=[each.match_id]))
        for each in pairings
        if each.match_id and not each.outcome
    ]


def _names(pairings: list[Pairing]) -> dict[int, str]:
    ids = {player_id for each in pairings for player_id in each.players}
    return dict(User.objects.filter(pk__in=ids).values_list("pk", "username"))
