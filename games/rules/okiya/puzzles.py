"""Puzzles: positions in which exactly one move is right, step after step.

Right means the only move that wins at all, or the only one that does not lose. A position with a
second, slower win is no puzzle, so a good move is never called wrong. A full board is a draw.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.rules.okiya.garden import Cell
from games.rules.okiya.position import Position, Reason, shuffled_deal
from games.rules.okiya.solver import move_values

FIRST_CHOICES, LATER_CHOICES = 3, 2  # the fewest tiles to choose from
LONGEST_WIN, LONGEST_HOLD = 5, 3  # in the player's own moves
EARLIEST, LATEST = 5, 11  # tiles taken when a puzzle starts
EASIEST, HARDEST = 700, 2400

Line = tuple[Cell, ...]


class Goal(StrEnum):
    WIN = "win"
    HOLD = "hold"


@dataclass(frozen=True)
class Problem:
    start: Position
    goal: Goal
    solution: Line  # the player's moves with the best defence between them
    grade: int  # a starting rating


def find(chance: Random, low: int, high: int, games: int) -> list[Problem]:
    """Puzzles graded from `low` to `high`, at most one from each of that many random games."""
    found = []
    for _each in range(games):
        posed = filter(None, map(pose, _wander(chance)))
        if problem := next((each for each in posed if low <= each.grade <= high), None):
            found.append(problem)
    return found


def pose(start: Position) -> Problem | None:
    """The puzzle in this position, if there is one."""
    if len(start.legal_moves) < FIRST_CHOICES:
        return None
    values = move_values(start)
    best = max(values.values())
    if best > 0 and _moves_to_end(start, best) <= LONGEST_WIN:
        goal, line = Goal.WIN, _winning_line(start)
    elif best == 0:
        goal, line = Goal.HOLD, _holding_line(start, LONGEST_HOLD)
    else:
        return None
    return Problem(start, goal, line, _grade(start, goal, line)) if line else None


def _wander(chance: Random) -> Iterator[Position]:
    """The middle of a game between players who merely keep it going."""
    position = Position(shuffled_deal(chance))
    while len(position.moves) < LATEST:
        onward = [after for after in map(position.play, position.legal_moves) if not after.outcome]
        if not onward:
            return
        position = chance.choice(onward)
        if len(position.moves) >= EARLIEST:
            yield position


def _winning_line(position: Position) -> Line:
    if (move := _only_move(position, worth=1)) is None:
        return ()
    after = position.play(move)
    if after.outcome:
        return (move,)
    for reply in _best_defences(after):
        if rest := _winning_line(after.play(reply)):
            return (move, reply, *rest)
    return ()


def _holding_line(position: Position, steps: int) -> Line:
    """It ends when no best reply leaves just one way out."""
    if (move := _only_move(position, worth=0)) is None:
        return ()
    after = position.play(move)
    replies = _best_defences(after) if steps > 1 else []
    lines = [(r, *rest) for r in replies if (rest := _holding_line(after.play(r), steps - 1))]
    return (move, *max(lines, key=len, default=()))


def _only_move(position: Position, worth: int) -> Cell | None:
    if len(position.legal_moves) < LATER_CHOICES:
        return None
    good = [cell for cell, value in move_values(position).items() if value >= worth]
    return good[0] if len(good) == 1 else None


def _best_defences(position: Position) -> list[Cell]:
    values = move_values(position)
    return [cell for cell, value in values.items() if value == max(values.values())]


def _moves_to_end(position: Position, value: int) -> int:
    """How many moves the winner makes from here, whichever player that is."""
    return (position.tiles_left - abs(value) + 2) // 2


def _grade(start: Position, goal: Goal, line: Line) -> int:
    """Harder for looking further ahead, and for more tiles to rule out on the way."""
    position, decoys, replies, foresight = start, 0, 0, 0
    for ply, cell in enumerate(line):
        if ply % 2:
            replies += len(position.legal_moves) - 1
        else:
            wrong = [value for other, value in move_values(position).items() if other != cell]
            # A tile that loses at once is soon ruled out.
            delays = [_moves_to_end(position, value) if value else LONGEST_WIN for value in wrong]
            decoys += sum(1 if delay == 1 else 2 for delay in delays)
            foresight = max(foresight, *delays)
        position = position.play(cell)
    if goal is Goal.WIN:
        foresight = (len(line) + 1) // 2
    # Running the opponent out of tiles is harder to see than a shape.
    blocks = position.outcome is not None and position.outcome.reason is Reason.BLOCKED
    grade = 450 + 230 * foresight + 30 * decoys + 30 * replies + 100 * blocks
    return max(EASIEST, min(HARDEST, grade + (100 if goal is Goal.HOLD else 0)))
