"""A mistake in words, all drawn from the best line."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.okiya import Entry, Face
from games.rules.okiya.garden import CELL_NAMES, Cell
from games.rules.okiya.pair import DRAW, WIN
from games.rules.okiya.position import Position, Reason
from games.rules.okiya.review import Judgement, after
from games.study.analysis.line import Line


def _listed(cells: Sequence[Cell]) -> str:
    return str(get_text_list([CELL_NAMES[cell] for cell in cells], _("and")))


class Mistake:
    def __init__(self, entry: Entry, index: int, move: Judgement, names: Sequence[str]) -> None:
        self.entry, self.move, self.number = entry, move, index + 1
        self.step, self.played, self.seat = entry.moves[index]
        self.before = after(entry.duel.position, index)
        self.better = CELL_NAMES[move.better[0]]
        self.words = {
            "name": names[self.seat],
            "rival": names[1 - self.seat],
            "played": self.played,
            "better": self.better,
        }

    @property
    def headline(self) -> str:
        if self.move.before == WIN:
            return _("%(name)s threw away a win with %(played)s") % self.words
        return _("%(name)s threw away a draw with %(played)s") % self.words

    @property
    def consequence(self) -> str:
        assert self.move.answer is not None  # a move that ends the game is never a mistake
        if self.move.after == DRAW:
            sentence = _("Now %(rival)s can get a draw with %(answer)s.")
        elif after(self.entry.duel.position, self.number).play(self.move.answer).outcome:
            sentence = _("Now %(rival)s can win at once with %(answer)s.")
        else:
            sentence = _("Now %(rival)s can force a win, starting with %(answer)s.")
        return sentence % (self.words | {"answer": CELL_NAMES[self.move.answer]})

    @property
    def promise(self) -> str:
        if self.move.before == DRAW:
            return _("%(better)s leads to a draw.") % self.words
        if len(self.move.better) == 1:
            return _("%(better)s wins at once.") % self.words
        moves = (len(self.move.better) + 1) // 2
        return ngettext(
            "%(better)s wins in %(moves)d move.", "%(better)s wins in %(moves)d moves.", moves
        ) % (self.words | {"moves": moves})

    @property
    def line(self) -> list[tuple[str, int, str]]:
        """Each move's cell and seat, and the address of the position after it."""
        cells = self.move.better
        return [
            (CELL_NAMES[cell], (self.seat + n) % 2, self._address(cells[: n + 1]))
            for n, cell in enumerate(cells)
        ]

    @property
    def choice_left(self) -> str:
        replies = self._along(self.move.better[:1]).legal_moves
        if not replies:
            return ""
        if len(replies) == 1:
            sentence = _("It forces %(rival)s to take %(cells)s.")
        elif self.move.before == WIN:
            sentence = _("It leaves %(rival)s only tiles that lose: %(cells)s.")
        else:
            sentence = _("It leaves %(rival)s only tiles that cannot force a win: %(cells)s.")
        return sentence % (self.words | {"cells": _listed(replies)})

    @property
    def ending(self) -> str:
        end = self._along(self.move.better)
        assert end.outcome
        if end.outcome.winner is None:
            return _("All 16 tiles get taken, and nobody wins.")
        sentence = {
            Reason.LINE: _("Taking %(last)s makes a line of four: %(shape)s."),
            Reason.SQUARE: _("Taking %(last)s makes a square: %(shape)s."),
            Reason.BLOCKED: _("Taking %(last)s leaves no %(plant)s or %(symbol)s for %(loser)s."),
            Reason.FULL_BOARD: _("Taking %(last)s leaves no tile, so %(loser)s cannot move."),
        }[end.outcome.reason]
        last, shape = end.moves[-1], next(iter(end.outcome.shapes), ())
        # A pair can be won by losing its second game slowly enough.
        loser = self.words["rival" if end.outcome.winner == self.before.to_move else "name"]
        details = {"last": CELL_NAMES[last], "shape": _listed(shape), "loser": loser}
        return sentence % (details | Face(end.deal[last]).words)

    def _address(self, cells: Sequence[Cell]) -> str:
        return Line(self._along(cells), opener=self.entry.duel.opener).address

    def _along(self, cells: Sequence[Cell]) -> Position:
        return replace(self.before, moves=(*self.before.moves, *cells))
