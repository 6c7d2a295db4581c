"""IKI's street in small: who lives where, where the pawns stand, and how far the year has got."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.lines import sentence
from games.boards.iki.scene import Names
from games.boards.iki.year import month_title
from games.boards.thumbnails import Thumbnail
from games.rules.iki.board import NAGAYAS, START_LINE
from games.rules.iki.calendar import MONTHS
from games.rules.iki.events import TURN_ENDS, Event, Kind
from games.rules.iki.game import Iki
from games.rules.iki.state import State

# From left to right, as a wide screen shows them, each under the height at which it is drawn.
HOUSE_ROWS = {
    46: (*NAGAYAS["A"], *reversed(NAGAYAS["D"])),
    314: (*NAGAYAS["B"], *reversed(NAGAYAS["C"])),
}
SQUARE_ROWS = {125: (2, 1, 8, 7), 220: (3, 4, 5, 6)}
MARGIN, HOUSE_PITCH, SQUARE_PITCH, MONTH_PITCH = 14, 47, 94, 29
START_LINE_AT = 157, 125
PAWN_SPOTS = (-3, 41), (41, 41), (-3, -3), (41, -3)  # on a square, by seat
# What a player can do, with what says most about a turn first.
ACTS = Kind.BUILD, Kind.HIRE, Kind.DRAFT, Kind.MOVE, Kind.INCOME, Kind.WAY


class House(NamedTuple):
    x: int
    y: int
    owner: int | None
    icon: str
    is_last: bool


class Square(NamedTuple):
    x: int
    y: int
    number: int
    is_last: bool


class Pawn(NamedTuple):
    x: int
    y: int
    seat: int
    is_last: bool


class Street(NamedTuple):
    months: tuple[tuple[int, int], ...]  # where each is drawn, and how many months ago it began
    houses: tuple[House, ...]
    squares: tuple[Square, ...]
    pawns: tuple[Pawn, ...]


def of_state(state: State, names: Names) -> Thumbnail:
    acts = _last_acts(state.log)
    index = min(acts, key=lambda index: ACTS.index(acts[index].kind), default=None)
    told = None if index is None else acts[index]
    words = {
        "month": month_title(told.month if told else state.month),
        "move": sentence(told, names, state.deck) if told else _("Nobody has played yet."),
    }
    if index is not None and index >= state.confirmed_events:
        words["move"] = _("Not confirmed yet: %s") % words["move"]
    last_move = _("%(month)s: %(move)s") % words
    street = _street(state, list(acts.values()))
    return Thumbnail(Iki.slug, "boards/iki/thumbnail.svg", street, last_move, index)


def _last_acts(log: tuple[Event, ...]) -> dict[int, Event]:
    """What was done in the latest turn in which anything was, by where it is in the log."""
    acts: dict[int, Event] = {}
    for index in reversed(range(len(log))):
        event = log[index]
        if acts and event.kind in TURN_ENDS:
            break
        if event.kind in ACTS:
            acts[index] = event
    return acts


def _street(state: State, acts: list[Event]) -> Street:
    filled = {event.house for event in acts}
    reached = {int(event.what) for event in acts if event.kind is Kind.MOVE}
    houses = tuple(
        _house(state, name, MARGIN + HOUSE_PITCH * column, y, name in filled)
        for y, row in HOUSE_ROWS.items()
        for column, name in enumerate(row)
    )
    squares = tuple(
        Square(MARGIN + SQUARE_PITCH * column, y, number, number in reached)
        for y, row in SQUARE_ROWS.items()
        for column, number in enumerate(row)
    )
    corners = {START_LINE: START_LINE_AT} | {each.number: (each.x, each.y) for each in squares}
    pawns = []
    for seat, player in enumerate(state.players):
        (x, y), (right, down) = corners[player.square], PAWN_SPOTS[seat]
        pawns.append(Pawn(x + right, y + down, seat, any(act.seat == seat for act in acts)))
    months = tuple((MARGIN + MONTH_PITCH * (month - 1), state.month - month) for month in MONTHS)
    return Street(months, houses, squares, tuple(pawns))


def _house(state: State, name: str, x: int, y: int, is_last: bool) -> House:
    if not (tenant := state.houses.get(name)):
        return House(x, y, None, "", is_last)
    return House(x, y, tenant.owner, text.icon_of(tenant.card), is_last)
