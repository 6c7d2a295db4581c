"""How a game of Okiya is drawn and described."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from games.boards import okiya_pair, okiya_tiles
from games.matches.rendering import Display
from games.rules.okiya import garden
from games.rules.okiya.garden import CELL_NAMES, Cell, Tile
from games.rules.okiya.position import Reason
from games.rules.okiya.series import Duel, Format, Series


@dataclass(frozen=True)
class Face:
    """What a tile shows."""

    tile: Tile

    @property
    def art(self) -> str:
        return f"tile-{self.tile:x}"

    @property
    def words(self) -> dict[str, str]:
        return okiya_tiles.words(self.tile, get_language())

    def __str__(self) -> str:
        return self.words["label"]


class Plot(NamedTuple):
    """One cell of the garden."""

    name: str
    art: str  # the id of the tile's picture, or of the token that has taken its place
    label: str
    marks: str  # CSS classes
    note: str = ""  # a few characters written on the tile

    def noted(self, note: str, spoken: str, mark: str = "") -> "Plot":
        marks = f"{self.marks} {mark}".strip()
        label = _("%(plot)s, %(note)s") % {"plot": self.label, "note": spoken}
        return self._replace(note=note, label=label, marks=marks)


def sides() -> tuple[str, str]:
    """The opener and the answerer, where no players have names."""
    return _("Red"), _("Blue")


def rows(duel: Duel, names: Sequence[str]) -> list[list[Plot]]:
    position, language = duel.position, get_language()
    seats = {cell: duel.seat_of(index % 2) for index, cell in enumerate(position.moves)}
    marks = ["token" if cell in seats else "tile" for cell in garden.CELLS]
    winning = set().union(*position.outcome.shapes) if position.outcome else ()
    marked = {"legal": position.legal_moves, "last": position.moves[-1:], "winning": winning}
    for mark, cells in marked.items():
        for cell in cells:
            marks[cell] += f" {mark}"
    plots = []
    for cell, tile in enumerate(position.deal):
        seat = seats.get(cell)
        plots.append(
            _plot(cell, tile, seat, "" if seat is None else names[seat], marks[cell], language)
        )
    return [plots[first : first + 4] for first, *_rest in garden.ROWS]


@lru_cache(maxsize=4000)
def _plot(cell: Cell, tile: Tile, seat: int | None, owner: str, marks: str, language: str) -> Plot:
    """Remembered, and so keyed by the language too: a move changes only a few of the sixteen."""
    name, face = CELL_NAMES[cell], Face(tile)
    if seat is not None:
        label = _("%(cell)s, token of %(name)s") % {"cell": name, "name": owner}
    else:
        label = (
            _("%(cell)s, %(tile)s, can be taken") if "legal" in marks else _("%(cell)s, %(tile)s")
        )
        label %= {"cell": name, "tile": face}
    return Plot(name, face.art if seat is None else f"token-{seat}", label, marks)


def last_move(duel: Duel, names: Sequence[str]) -> str:
    position = duel.position
    if position.top is None:
        return ""
    name = names[duel.seat_of(1 - position.to_move)]
    words = Face(position.top).words | {"name": name, "cell": CELL_NAMES[position.moves[-1]]}
    return _("%(name)s took %(the_tile)s at %(cell)s.") % words


def explanation(duel: Duel, names: Sequence[str]) -> str:
    """How a finished game ended."""
    outcome, top = duel.position.outcome, duel.position.top
    if not outcome or top is None:
        return ""
    if duel.winner is None:
        return _("All 16 tiles are taken, and nobody has won.")
    sentence = {
        Reason.LINE: _("%(winner)s made a line of four."),
        Reason.SQUARE: _("%(winner)s made a square of four."),
        Reason.BLOCKED: _("No %(plant)s or %(symbol)s is left, so %(loser)s cannot move."),
        Reason.FULL_BOARD: _("No tile is left, so %(loser)s cannot move."),
    }[outcome.reason]
    players = {"winner": names[duel.winner], "loser": names[1 - duel.winner]}
    return sentence % (players | Face(top).words)


@dataclass(frozen=True)
class Entry:
    """A game in the match's record. Steps count every move and deal from the match's start."""

    number: int
    duel: Duel
    winner: str
    worth: int
    first_step: int
    par: int  # what its opener has to beat, which is 0 but in a pair's second game

    @property
    def last_step(self) -> int:
        return self.first_step + len(self.duel.position.moves)

    @property
    def moves(self) -> list[tuple[int, str, int]]:
        """Each move's step, cell and seat."""
        return [
            (self.first_step + index + 1, CELL_NAMES[cell], self.duel.seat_of(index % 2))
            for index, cell in enumerate(self.duel.position.moves)
        ]


class MoveLink(NamedTuple):
    step: int
    cell: str
    seat: int
    is_shown: bool
    mark: str = ""  # a template to put after it


class GameLink(NamedTuple):
    number: int
    last_step: int
    is_shown: bool
    is_over: bool
    winner: str
    winners_seat: int | None
    worth: int
    tiles_left: int | None  # after a win, where they settle a tie


class Board:
    """Okiya's presenter. The review extends it, and its layout, once a match is finished."""

    layout = "boards/okiya/_board.html"

    def __init__(self, display: Display) -> None:
        self.display = display
        self.series: Series = display.state
        self.duel, self.number = self.series.current, len(self.series.duels)
        self.names = [str(seat) for seat in display.match.seats]
        position = self.duel.position
        self.top = None if position.top is None else Face(position.top)
        self.is_long, self.is_pair = display.keeps_score, self.series.format is Format.PAIR
        self.playable = display.may_act and display.at_present
        self.is_over = bool(position.outcome) or (
            display.at_present and not display.match.is_playing
        )

    @property
    def rows(self) -> list[list[Plot]]:
        plain, saved = rows(self.duel, self.names), self.display.conditional
        if not (saved and saved.played_steps):
            return plain
        cells = {cell for step, cell, _seat in self.entry.moves if step in saved.played_steps}
        note = pgettext("on a tile", "Planned"), _("played from your plan")
        return [[p.noted(*note) if p.name in cells else p for p in row] for row in plain]

    @property
    def headline(self) -> str:
        position = self.duel.position
        if self.display.at_present:
            return self._pair_result() or self.display.headline
        if position.outcome:
            return self._game_result(self.duel, self.number)
        return (
            _("After move %d") % len(position.moves)
            if position.moves
            else _("Before the first move")
        )

    @property
    def prompt(self) -> str:
        """What the position asks for, or how it ended."""
        if self.display.at_present and self.display.match.annulled_at:
            return _("Its result does not count.")
        if self.display.at_present and self.display.ending:
            return self.display.ending
        if self.duel.position.outcome:
            return explanation(self.duel, self.names)
        mine = self.playable and self.display.my_turn
        if not self.top:
            if mine:
                return _("Take any tile on the border.")
            return _("The first tile must be on the border.")
        if mine:
            return _("Take a tile with %(a_plant)s or %(a_symbol)s.") % self.top.words
        return _("The next tile needs %(a_plant)s or %(a_symbol)s.") % self.top.words

    @property
    def goal(self) -> str:
        """What this game of a pair must achieve, or how the two came out."""
        display = self.display
        if display.at_present and display.ending:
            return ""
        viewer = display.seat.number if display.seat and self.playable else None
        return okiya_pair.goal(self.series, self.names, viewer)

    @property
    def last_move(self) -> str:
        return last_move(self.duel, self.names)

    @cached_property
    def record(self) -> list[Entry]:
        """Every game so far, even when an earlier step is shown."""
        whole: Series = self.display.present
        entries: list[Entry] = []
        for number, (duel, par) in enumerate(zip(whole.duels, whole.pars, strict=True), 1):
            first_step = entries[-1].last_step + 1 if entries else 0
            winner = "" if duel.winner is None else self.names[duel.winner]
            entries.append(Entry(number, duel, winner, whole.worth(duel), first_step, par))
        return entries

    @property
    def entry(self) -> Entry:
        """The game that is shown."""
        return self.record[self.number - 1]

    @property
    def move_links(self) -> list[MoveLink]:
        shown = self.display.step
        return [MoveLink(step, cell, seat, step == shown) for step, cell, seat in self.entry.moves]

    @property
    def game_links(self) -> list[GameLink]:
        return [
            GameLink(
                entry.number,
                entry.last_step,
                entry.number == self.number,
                bool(entry.duel.position.outcome),
                entry.winner,
                entry.duel.winner,
                entry.worth,
                entry.duel.position.tiles_left if self.is_pair and entry.winner else None,
            )
            for entry in self.record
        ]

    @cached_property
    def interlude(self) -> dict[str, object] | None:
        """The game before this one, while the viewer may not have seen how it ended."""
        if self.number == 1 or not (self.display.at_present and self.display.match.is_playing):
            return None
        if self.display.terms.is_live:
            unseen = bool(self.display.paused_until)
        else:
            opens = self.display.seat and self.display.seat.number == self.duel.opener
            unseen = len(self.duel.position.moves) < (1 if opens else 2)
        if not unseen:
            return None
        duel = self.series.duels[-2]
        return {
            "rows": rows(duel, self.names),
            "top": Face(duel.position.top or 0),
            "headline": self._game_result(duel, self.number - 1),
            "explanation": explanation(duel, self.names),
            "next": okiya_pair.half_time(duel, self.names) if self.is_pair else "",
        }

    def _pair_result(self) -> str:
        """The board may show a game that the winner lost, so this says that it is of the match."""
        if not (self.is_pair and self.series.is_over) or self.display.match.annulled_at:
            return ""
        if (winner := self.series.winner) is None:
            return _("The match is a draw")
        if self.display.seat and self.display.seat.number == winner:
            return _("You win the match")
        return _("%(name)s wins the match") % {"name": self.names[winner]}

    def _game_result(self, duel: Duel, number: int) -> str:
        if duel.winner is None:
            return _("Game %d is a draw") % number
        worth = self.series.worth(duel)
        words = {"name": self.names[duel.winner], "number": number, "points": worth}
        if not self.series.format.counts_tiles:
            return _("%(name)s wins game %(number)d") % words
        return (
            ngettext("%(name)s scores %(points)d point", "%(name)s scores %(points)d points", worth)
            % words
        )
