"""The score sheet and the chart of a finished game."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.matches.models import Match
from games.rules.iki.scoring import ScoreSheet, score_sheet
from games.rules.iki.state import State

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


class Column(NamedTuple):
    seat: int
    name: str
    rank: int | None
    score: ScoreSheet


class Sheet(NamedTuple):
    columns: tuple[Column, ...]
    history: tuple[tuple[int, ...], ...]
    anyone_left: bool
    annulled: bool  # and so without places, or notes on them

    @property
    def rows(self) -> list[tuple[str, tuple[int, ...]]]:
        points = zip(*(column.score for column in self.columns), strict=True)
        return list(zip(categories(), points, strict=True))

    @property
    def notes(self) -> list[str]:
        notes = []
        if len({column.score.total for column in self.columns}) < len(self.columns):
            notes.append(_("A tie goes to the player who is ahead in firefighting."))
        if self.anyone_left:
            notes.append(_("Players who left rank last, whatever their score."))
        return notes

    @property
    def chart(self) -> Chart:
        return _chart(self.history, {column.seat: column.name for column in self.columns})


def categories() -> list[str]:
    """In the order of a `ScoreSheet`."""
    return [
        _("Points during play"),
        _("Types of card"),
        _("Fish"),
        _("Tobacco"),
        _("Buildings"),
        _("Koban"),
        _("Lumber"),
        pgettext("the coins", "Mon"),
    ]


def sheet(state: State, match: Match, viewer: int | None) -> Sheet:
    columns = []
    for seat in match.seats:
        name = _("You") if seat.number == viewer else str(seat)
        columns.append(Column(seat.number, name, seat.rank, score_sheet(state, seat.number)))
    if not match.annulled_at:
        columns.sort(key=lambda column: column.rank or 0)
    anyone_left = any(seat.left_by for seat in match.seats)
    return Sheet(tuple(columns), state.history, anyone_left, bool(match.annulled_at))


def _chart(history: Sequence[Sequence[int]], names: Mapping[int, str]) -> Chart:
    gap = max(ceil(max(map(max, history)) / RULES / 5), 1) * 5

    def x(month: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * month / len(history))

    def y(iki: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * iki / (gap * RULES))

    lines, told = [], []
    for seat, scores in enumerate(zip(*history, strict=True)):
        points = " ".join(f"{x(month)},{y(iki)}" for month, iki in enumerate((0, *scores)))
        lines.append(Line(seat, points, RIGHT, y(scores[-1])))
        words = {"name": names[seat], "scores": ", ".join(map(str, scores))}
        told.append(_("%(name)s: %(scores)s.") % words)
    rules = [(y(gap * number), gap * number) for number in range(RULES + 1)]
    months = [(x(month), str(month)) for month in range(1, len(history))] + [
        (RIGHT, pgettext("of the game, on a chart", "End"))
    ]
    return Chart(lines, rules, months, " ".join(told))
