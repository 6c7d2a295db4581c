"""Lines of conditional moves, as plain values.

A line is a list of moves from one position. The two players take turns in it, and it ends with its
owner's reply. One that is saved on its owner's turn starts with a move which they have yet to make
themselves: only replies are played for them.
"""

from collections.abc import Sequence
from typing import Any

from games.rules.errors import IllegalMove, Malformed, gettext_noop
from games.rules.game import Game

Line = list[str]
MAX_LINES, MAX_MOVES = 30, 16


def play_through(game: Game[Any], state: Any, moves: Sequence[str]) -> tuple[Line, Any]:
    """Return the moves as the rules spell them, and the state that they lead to.

    It stops at the end of a game, because what chance deals next is not drawn until it is due.
    """
    if len(moves) > MAX_MOVES:
        raise Malformed(gettext_noop("A plan has at most %(most)s moves."), most=str(MAX_MOVES))
    line = []
    for move in moves:
        if game.to_move(state) is None:
            raise IllegalMove(gettext_noop("A plan cannot go on after the end of the game."))
        line.append(as_listed(game, state, move))
        state = game.play(state, move)
    return line, state


def clean(game: Game[Any], state: Any, seat: int, moves: Sequence[str]) -> Line:
    """Return the line as it is stored for this seat, or raise the reason why it cannot be."""
    line, _end = play_through(game, state, moves)
    if not ends_with_reply(line, own_turn=game.to_move(state) == seat):
        raise Malformed(gettext_noop("A plan must end with your reply to your opponent’s move."))
    return line


def ends_with_reply(line: Line, *, own_turn: bool) -> bool:
    return len(line) >= 2 and len(line) % 2 == own_turn


def as_listed(game: Game[Any], state: Any, move: str) -> str:
    """Return a move as `legal_moves` spells it. The rules may take other spellings too."""
    if move in game.legal_moves(state):
        return move
    return move_between(game, state, game.play(state, move)) or move


def move_between(game: Game[Any], before: Any, after: Any) -> str | None:
    """Return the one move that leads from a state to another, if there is such a move."""
    return next((m for m in game.legal_moves(before) if game.play(before, m) == after), None)


def starts_with(line: Line, moves: Line) -> bool:
    return line[: len(moves)] == moves


def after(lines: Sequence[Line], moves: Line) -> list[Line]:
    """Return what is left of the lines once these moves are played."""
    return [line[len(moves) :] for line in lines if starts_with(line, moves) and line != moves]


def conflict(one: Line, other: Line) -> bool:
    """Whether two lines give different replies in the same position."""
    pairs = enumerate(zip(one, other, strict=False))
    fork = next((index for index, (this, that) in pairs if this != that), 0)
    return fork > 0 and (len(one) - fork) % 2 == 1


def with_line(lines: Sequence[Line], new: Line) -> list[Line]:
    """Add a line, in place of those that it continues or contradicts. Relatives stay together."""
    if any(starts_with(line, new) for line in lines):
        return list(lines)
    kept = [line for line in lines if not (starts_with(new, line) or conflict(line, new))]
    return sorted([*kept, new])
