"""What the page shows. A scene holds no more of the solution than the player may see."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.boards import okiya as drawing
from games.rules.okiya.garden import CELL_NAMES, Cell
from games.rules.okiya.position import Position, Reason
from games.rules.okiya.puzzles import Goal
from games.rules.okiya.series import Duel
from games.study.puzzles import services
from games.study.puzzles.models import Attempt, Puzzle, Result
from games.study.words import steps
from okiya_site.common.refusals import Invalid


@dataclass(frozen=True)
class Scene:
    puzzle: Puzzle
    mode: Literal["asking", "wrong", "solved", "solution"]
    ply: int
    mistake: Cell | None = None

    @classmethod
    def of(
        cls, attempt: Attempt, step: int | None = None, mistake: str = "", ply: int | None = None
    ) -> Self:
        """Where the first attempt stands, unless it is over and something else is asked for."""
        puzzle = attempt.puzzle
        if attempt.is_open or (step is None and ply is None):
            step, mistake = attempt.step, attempt.mistake
            ply = 2 * step + 1 if attempt.result == Result.GAVE_UP else None
        if step is None or ply is not None:
            return cls(puzzle, "solution", min(ply or 0, len(puzzle.line)))
        if step >= puzzle.steps:
            return cls(puzzle, "solved", len(puzzle.line))
        with suppress(Invalid):
            if (cell := services.legal_move(puzzle, step, mistake)) != puzzle.line[2 * step]:
                return cls(puzzle, "wrong", 2 * step, cell)
        return cls(puzzle, "asking", 2 * step)

    @property
    def step(self) -> int:
        return self.ply // 2

    @property
    def steps(self) -> list[tuple[str, str, str, bool]]:
        return [
            (icon, label, f"?ply={to}", to == self.ply)
            for icon, label, to in steps(self.ply, len(self.puzzle.line))
        ]

    @property
    def next_ply(self) -> int:
        return min(len(self.puzzle.line), self.ply + 1)

    @property
    def seat(self) -> int:
        return self.puzzle.start.to_move

    @cached_property
    def position(self) -> Position:
        position = self.puzzle.after(self.ply)
        return position if self.mistake is None else position.play(self.mistake)

    @property
    def to_analyse(self) -> str:
        """A finished game leaves nothing to analyse, so that opens at the puzzle's start."""
        return str(self.puzzle.start if self.position.outcome else self.position)

    @property
    def rows(self) -> list[list[drawing.Plot]]:
        names = [_("your side") if seat == self.seat else _("your opponent") for seat in (0, 1)]
        return drawing.rows(Duel(0, self.position), names)

    @property
    def top(self) -> drawing.Face:
        return drawing.Face(self.position.deal[self.position.moves[-1]])

    @property
    def record(self) -> list[tuple[int, str, int]]:
        """The ply, cell and seat of each move, once the solution is no secret."""
        line = self.puzzle.line if self.mode in ("solved", "solution") else ()
        return [(i + 1, CELL_NAMES[cell], (self.seat + i) % 2) for i, cell in enumerate(line)]

    @property
    def headline(self) -> str:
        if self.mode == "asking" and self.puzzle.goal == Goal.HOLD:
            return _("Right! Keep going") if self.ply else _("Avoid losing")
        if self.mode == "asking":
            moves = self.puzzle.steps - self.step
            if self.ply:
                return ngettext("Right! %d move to go", "Right! %d moves to go", moves) % moves
            return ngettext("Win in %d move", "Win in %d moves", moves) % moves
        return {
            "wrong": _("Not that one"),
            "solved": pgettext("a puzzle", "Solved"),
            "solution": _("The solution"),
        }[self.mode]

    @property
    def prompt(self) -> str:
        words = self.top.words | {"cell": CELL_NAMES[self.position.moves[-1]]}
        wins = self.puzzle.goal == Goal.WIN
        if self.mode == "wrong":
            sentence = (
                _("After %(cell)s you can no longer force a win.")
                if wins
                else _("After %(cell)s your opponent can force a win.")
            )
        elif self.ply == len(self.puzzle.line):
            sentence = self._ending()
        elif self.ply % 2:
            sentence = _("Only %(cell)s wins.") if wins else _("Only %(cell)s avoids a loss.")
        elif self.mode == "solution":
            sentence = _("Your opponent took %(cell)s.")
        elif wins or self.ply:
            sentence = _(
                "Your opponent took %(cell)s. Take a tile with %(a_plant)s or %(a_symbol)s."
            )
        else:
            sentence = _("Take a tile with %(a_plant)s or %(a_symbol)s. All but one of them lose.")
        return sentence % words

    def _ending(self) -> str:
        if self.puzzle.goal == Goal.HOLD:
            return _("Only %(cell)s avoids a loss. With perfect play, the game is a draw.")
        reason = self.position.outcome and self.position.outcome.reason
        if reason is Reason.LINE:
            return _("Taking %(cell)s makes a line of four.")
        if reason is Reason.SQUARE:
            return _("Taking %(cell)s makes a square of four.")
        return _("Taking %(cell)s leaves your opponent no %(plant)s or %(symbol)s.")
