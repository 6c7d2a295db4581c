"""A match of Okiya: a series of games between two seats, scored by its format."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from games.rules.errors import IllegalMove, gettext_noop
from games.rules.okiya.garden import Cell
from games.rules.okiya.position import Deal, Position


class Format(StrEnum):
    SINGLE = "single"
    SETS = "sets"
    POINTS_10 = "points10"
    POINTS_15 = "points15"
    POINTS_20 = "points20"

    @property
    def counts_tiles(self) -> bool:
        return self.startswith("points")

    @property
    def target(self) -> int:
        if self.counts_tiles:
            return int(self.removeprefix("points"))
        return 3 if self is Format.SETS else 1


@dataclass(frozen=True)
class Duel:
    """One game of a series, and the seat that opened it."""

    opener: int
    position: Position

    def seat_of(self, player: int) -> int:
        return (self.opener + player) % 2

    @property
    def winner(self) -> int | None:
        outcome = self.position.outcome
        return None if not outcome or outcome.winner is None else self.seat_of(outcome.winner)

    @property
    def next_opener(self) -> int:
        """The loser, or after a draw the seat that did not open."""
        return 1 - (self.opener if self.winner is None else self.winner)


@dataclass(frozen=True)
class Series:
    format: Format
    duels: tuple[Duel, ...]

    @property
    def current(self) -> Duel:
        return self.duels[-1]

    def worth(self, duel: Duel) -> int:
        """What this game scores for its winner."""
        return duel.position.tiles_left if self.format.counts_tiles else 1

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(self.worth(duel) for duel in self.duels if duel.winner == seat) for seat in (0, 1)
        )

    @property
    def is_over(self) -> bool:
        if not self.current.position.outcome:
            return False
        return self.format is Format.SINGLE or max(self.scores) >= self.format.target

    @property
    def awaits_deal(self) -> bool:
        return bool(self.current.position.outcome) and not self.is_over

    def play(self, cell: Cell) -> Self:
        duel = replace(self.current, position=self.current.position.play(cell))
        return replace(self, duels=(*self.duels[:-1], duel))

    def deal(self, deal: Deal) -> Self:
        if not self.awaits_deal:
            raise IllegalMove(gettext_noop("No new game is due."))
        position = Position(deal, full_board=self.current.position.full_board)
        return replace(self, duels=(*self.duels, Duel(self.current.next_opener, position)))
