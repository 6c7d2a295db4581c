"""The truth about a game that was played: who was winning, and which moves changed that."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Self

from games.rules.okiya import solver
from games.rules.okiya.garden import Cell
from games.rules.okiya.pair import DRAW, LOSS, WIN, par_to_move, result
from games.rules.okiya.position import Position

# A choice is deep if seeing every line this many moves long does not settle it.
HUMAN_SIGHT = 8
# What makes a record implausible. `python -m benchmarks.fair_play` tries these on the bots.
MANY_GAMES, LEAST_SIGMAS, LEAST_INSIGHT = 20, 5, 0.65


@dataclass(frozen=True)
class Judgement:
    """Of one move. Results are for its player, under best play from there on.

    In a pair's second game they are results of the match, and otherwise of the game.
    """

    before: int
    after: int
    could_err: bool
    luck: float  # the chance that someone with `HUMAN_SIGHT` would have kept the result
    # Only for a mistake: best play to the end instead of it, and the best answer to it.
    better: Sequence[Cell] = ()
    answer: Cell | None = None
    # Only for a slower win or a faster loss: by how many tiles, and the best move instead.
    tiles_lost: int = 0
    best: Cell | None = None

    @property
    def is_mistake(self) -> bool:
        return self.after < self.before


@dataclass(frozen=True)
class Tally:
    """One player's choices. Forced moves, and those where any tile does as well, are left out."""

    games: int = 0
    choices: int = 0
    sound: int = 0
    deep: int = 0
    deep_sound: int = 0
    expected: float = 0  # how many deep choices luck alone gets right
    variance: float = 0

    @classmethod
    def of_game(cls, own_moves: Iterable[Judgement]) -> Self:
        choices = [move for move in own_moves if move.could_err]
        deep = [move for move in choices if move.luck < 1]
        return cls(
            games=1 if choices else 0,
            choices=len(choices),
            sound=sum(not move.is_mistake for move in choices),
            deep=len(deep),
            deep_sound=sum(not move.is_mistake for move in deep),
            expected=sum(move.luck for move in deep),
            variance=sum(move.luck * (1 - move.luck) for move in deep),
        )

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def accuracy(self) -> int:
        """A percentage, rounded down so that 100 means no mistake."""
        return 100 * self.sound // self.choices if self.choices else 100

    @property
    def sigmas(self) -> float:
        """By how many standard deviations the deep choices beat luck."""
        return (self.deep_sound - self.expected) / math.sqrt(self.variance) if self.deep else 0

    @property
    def insight(self) -> float:
        """The share of luck's mistakes that were avoided: 0 for guessing, and 1 for a solver."""
        return (self.deep_sound - self.expected) / (self.deep - self.expected) if self.deep else 0

    @property
    def is_implausible(self) -> bool:
        """Sigmas rule out a lucky run, and insight a good eye that shows over many games."""
        beyond_luck = self.games >= MANY_GAMES and self.sigmas >= LEAST_SIGMAS
        return beyond_luck and self.insight >= LEAST_INSIGHT


@dataclass(frozen=True)
class GameReview:
    deal: int  # the opener's result before any move
    moves: tuple[Judgement, ...]

    @property
    def leaders(self) -> list[int | None]:
        """Which player best play makes the winner: at the deal, then after each move."""
        results = [(0, self.deal), *((n % 2, move.after) for n, move in enumerate(self.moves))]
        return [{WIN: player, DRAW: None, LOSS: 1 - player}[result] for player, result in results]

    def tally(self, player: int) -> Tally:
        return Tally.of_game(self.moves[player::2])

    def with_familiar(self, count: int) -> Self:
        """The first `count` moves could be known from the other game of a pair: none is deep."""
        familiar = (replace(move, luck=1) for move in self.moves[:count])
        return replace(self, moves=(*familiar, *self.moves[count:]))

    def dump(self) -> list[Any]:
        return [self.deal, *map(astuple, self.moves)]

    @classmethod
    def load(cls, stored: list[Any]) -> Self:
        deal, *moves = stored
        return cls(deal, tuple(Judgement(*move) for move in moves))


def review(game: Position, par: int = 0) -> GameReview:
    """The game may be unfinished, or not begun. `par` is what its opener has to beat."""
    moves = tuple(judge(after(game, count), cell, par) for count, cell in enumerate(game.moves))
    if moves:
        return GameReview(moves[0].before, moves)
    return GameReview(result(solver.value(game), par), ())


def after(game: Position, moves: int) -> Position:
    return replace(game, moves=game.moves[:moves])


def judge(position: Position, played: Cell, par: int = 0) -> Judgement:
    values, needed = solver.move_values(position), par_to_move(position, par)
    results = {cell: result(value, needed) for cell, value in values.items()}
    best = max(values, key=values.__getitem__)
    seen = solver.move_values(position, HUMAN_SIGHT)
    guesses = [cell for cell, value in seen.items() if value == max(seen.values())]
    judgement = Judgement(
        before=results[best],
        after=results[played],
        could_err=min(results.values()) < results[best],
        luck=sum(results[cell] == results[best] for cell in guesses) / len(guesses),
    )
    if judgement.is_mistake:
        better = (best, *best_line(position.play(best)))
        return replace(judgement, better=better, answer=solver.solve(position.play(played)).best)
    if not par and (tiles_lost := values[best] - values[played]):
        return replace(judgement, tiles_lost=tiles_lost, best=best)
    return judgement


def best_line(position: Position) -> tuple[Cell, ...]:
    best = solver.solve(position).best
    return () if best is None else (best, *best_line(position.play(best)))
