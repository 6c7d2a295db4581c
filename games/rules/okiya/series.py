"""A match of Okiya: a series of games between two seats, scored by its format."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from games.rules.errors import IllegalMove, gettext_noop
from games.rules.okiya import pair, symmetry
from games.rules.okiya.garden import Cell
from games.rules.okiya.position import Deal, Position


class Format(StrEnum):
    SINGLE = "single"
    PAIR = "pair"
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

    @property
    def pars(self) -> tuple[int, ...]:
        """The value that each game's opener has to beat. See `pair`."""
        if self.format is Format.PAIR and len(self.duels) == 2:
            return 0, pair.par_set_by(self.duels[0].position)
        return (0,) * len(self.duels)

    @property
    def par(self) -> int:
        return self.pars[-1]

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
        if self.format is Format.PAIR:
            return len(self.duels) == 2
        return self.format is Format.SINGLE or max(self.scores) >= self.format.target

    @property
    def winner(self) -> int | None:
        """The seat that won a finished match, or None if it is drawn."""
        if self.format is Format.PAIR:
            lead = pair.par_set_by(self.current.position) - self.par
            return None if not lead else self.current.seat_of(0 if lead > 0 else 1)
        return self.current.winner

    @property
    def awaits_deal(self) -> bool:
        return bool(self.current.position.outcome) and not self.is_over

    def play(self, cell: Cell) -> Self:
        duel = replace(self.current, position=self.current.position.play(cell))
        return replace(self, duels=(*self.duels[:-1], duel))

    def deal(self, deal: Deal) -> Self:
        if not self.awaits_deal:
            raise IllegalMove(gettext_noop("The next game cannot start yet."))
        last, is_pair = self.current, self.format is Format.PAIR
        if is_pair and symmetry.canonical(deal) != symmetry.canonical(last.position.deal):
            raise IllegalMove(gettext_noop("Both games of a pair use the same layout."))
        opener = 1 - last.opener if is_pair else last.next_opener
        position = Position(deal, full_board=last.position.full_board)
        return replace(self, duels=(*self.duels, Duel(opener, position)))
