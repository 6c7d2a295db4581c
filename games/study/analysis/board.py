"""How a line is drawn and described. Red has seat 0, and Blue seat 1."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards import okiya
from games.boards.okiya import Face, Plot
from games.rules.okiya.game import FULL_BOARD
from games.rules.okiya.garden import CELL_NAMES, Cell, parse_cell
from games.rules.okiya.position import FullBoard
from games.rules.okiya.series import Duel
from games.study.analysis.line import Line
from games.study.analysis.values import Worth
from games.study.words import steps


class Board:
    def __init__(self, line: Line, worths: dict[Cell, Worth]) -> None:
        self.line, self.position, self.worths = line, line.position, worths
        self.duel, self.names = Duel(line.opener, line.position), okiya.sides()
        self.seat = self.duel.seat_of(self.position.to_move)
        self.top = None if self.position.top is None else Face(self.position.top)
        self.best = max(worths.values(), default=None)

    @property
    def rows(self) -> list[list[Plot]]:
        return [[self._valued(plot) for plot in row] for row in okiya.rows(self.duel, self.names)]

    def _valued(self, plot: Plot) -> Plot:
        if not (worth := self.worths.get(parse_cell(plot.name))):
            return plot
        mark = f"{worth.mark} best" if worth == self.best else worth.mark
        return plot.noted(str(worth), worth.spoken, mark)

    @property
    def headline(self) -> str:
        if not self.position.outcome:
            return _("%(side)s to move") % {"side": self.names[self.seat]}
        if (winner := self.duel.winner) is None:
            return _("A draw")
        return _("%(side)s wins") % {"side": self.names[winner]}

    @property
    def prompt(self) -> str:
        if self.position.outcome:
            return okiya.explanation(self.duel, self.names)
        if not self.top:
            return _("Take any tile on the border.")
        return _("Take a tile with %(a_plant)s or %(a_symbol)s.") % self.top.words

    @property
    def verdict(self) -> str:
        if not (best := self.best):
            return ""
        cells = [CELL_NAMES[cell] for cell, worth in self.worths.items() if worth == best]
        words = {
            "winner": self.names[self.seat if best.value > 0 else 1 - self.seat],
            "moves": best.moves,
            "cells": get_text_list(cells, _("or")),
        }
        if best.value > 0:
            sentence = ngettext(
                "%(winner)s wins in %(moves)d move with %(cells)s.",
                "%(winner)s wins in %(moves)d moves with %(cells)s.",
                best.moves,
            )
        elif best.value < 0:
            sentence = ngettext(
                "%(winner)s wins within %(moves)d move.",
                "%(winner)s wins within %(moves)d moves.",
                best.moves,
            )
        else:
            sentence = _("Taking %(cells)s leads to a draw.")
        return sentence % words

    @property
    def steps(self) -> list[tuple[str, str, str, bool]]:
        line = self.line
        return [
            (icon, label, line.at(to).address, to == line.step)
            for icon, label, to in steps(line.step, len(line.moves))
        ]

    @property
    def moves(self) -> list[tuple[str, int, Line]]:
        """Each move's cell and seat, and the line just after it."""
        return [
            (CELL_NAMES[cell], self.duel.seat_of(index % 2), self.line.at(index + 1))
            for index, cell in enumerate(self.line.moves)
        ]

    @property
    def rules(self) -> list[tuple[str, Line]]:
        return [
            (_(choice.label), self.line.under(FullBoard(choice.value)))
            for choice in FULL_BOARD.choices
        ]

    @property
    def shuffle_address(self) -> str:
        return f"{reverse('analysis')}?{urlencode(self.line.settings)}".rstrip("?")
