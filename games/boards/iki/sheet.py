"""The score sheet and the chart of a finished game."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki.scene import Scene
from games.matches.models import Seat
from games.rules.iki.scoring import score_sheet

LEFT, RIGHT, TOP, BOTTOM = 30, 326, 10, 228  # of the plot, within the chart's viewBox
RULES = 5


class Line(NamedTuple):
    seat: int
    points: str
    x: int  # of its end
    y: int


class Chart(NamedTuple):
    lines: list[Line]
    rules: list[tuple[int, int]]  # a height, and the IKI there
    months: list[tuple[int, str]]
    description: str


class Sheet(NamedTuple):
    seats: list[Seat]
    rows: list[tuple[str, tuple[int, ...]]]
    totals: list[int]
    notes: list[str]
    chart: Chart
    annulled: bool  # and so without places, or notes on them


def categories() -> list[str]:
    """In the order of a `ScoreSheet`."""
    return [
        _("IKI in the year"),
        _("Types of card"),
        _("Fish"),
        _("Tobacco"),
        _("Buildings"),
        _("Koban"),
        _("Lumber"),
        _("Mon"),
    ]


def sheet(scene: Scene) -> Sheet:
    seats, annulled = list(scene.display.match.seats), bool(scene.display.match.annulled_at)
    if not annulled:
        seats.sort(key=lambda seat: seat.rank or 0)
    scores = [score_sheet(scene.state, seat.number) for seat in seats]
    totals, notes = [score.total for score in scores], []
    if len(set(totals)) < len(totals):
        notes.append(_("A tie goes to the player earlier in fire order."))
    if any(seat.left_by for seat in seats):
        notes.append(_("Players who left rank last, whatever their seat scored."))
    rows = list(zip(categories(), zip(*scores, strict=True), strict=True))
    return Sheet(seats, rows, totals, notes, _chart(scene.state.history, scene.names), annulled)


def _chart(history: Sequence[Sequence[int]], names: Sequence[str]) -> Chart:
    gap = max(ceil(max(map(max, history)) / RULES / 5), 1) * 5

    def x(month: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * month / len(history))

    def y(iki: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * iki / (gap * RULES))

    lines, told = [], []
    for seat, scores in enumerate(zip(*history, strict=True)):
        points = " ".join(f"{x(month)},{y(iki)}" for month, iki in enumerate((0, *scores)))
        lines.append(Line(seat, points, RIGHT, y(scores[-1])))
        told.append(f"{names[seat]}: {', '.join(map(str, scores))}.")
    rules = [(y(gap * number), gap * number) for number in range(RULES + 1)]
    months = [(x(month), str(month)) for month in range(1, len(history))] + [(RIGHT, _("End"))]
    return Chart(lines, rules, months, " ".join(told))
