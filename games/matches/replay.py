"""Going back through the moves that a match has stored."""

from collections.abc import Sequence
from typing import Any

from games.matches.models import Match


def standing_moves(match: Match, steps: int) -> list[tuple[int, str]]:
    """The number and text of each move up to that step, without those that were undone by then.

    An undo is not stored, but a match from the first release may hold any number of them.
    """
    undo = match.terms.rules.undo_move
    standing: list[tuple[int, str]] = []
    for number, text in match.moves.filter(number__lte=steps).values_list("number", "text"):
        if text == undo:
            standing.pop()
        else:
            standing.append((number, text))
    return standing


def state_after(match: Match, steps: int) -> Any:
    """The state, rebuilt from the stored set-up and that many moves."""
    game = match.terms.rules
    state = game.load(match.setup)
    for _number, move in standing_moves(match, steps):
        state = game.play(state, move)
    return state


def steps_to_show(match: Match) -> Sequence[int]:
    """The steps of a replay, from the set-up to the present, without the moves that were undone."""
    if not match.terms.rules.undo_move:
        return range(match.steps + 1)
    standing = [number for number, _move in standing_moves(match, match.steps)]
    # If the record ends with undone moves, the last that stands has led to the present.
    return [*[0, *standing][:-1], match.steps]


def step_of_turn(match: Match, turn: int) -> int:
    """The last step at which the game had not gone beyond the beginning of that turn."""
    game = match.terms.rules
    state, step = game.load(match.setup), 0
    for number, move in standing_moves(match, match.steps):
        if game.turn(state) >= turn:
            break
        state = game.play(state, move)
        if game.turn(state) <= turn:
            step = number
    return step


def has_played(match: Match, seat: int, *, turns: int) -> bool:
    """Whether this many whole turns have been played from that seat. It replays no further."""
    game = match.terms.rules
    state = game.load(match.setup)
    for _number, move in standing_moves(match, match.steps):
        before, state = state, game.play(state, move)
        turns -= game.to_move(before) == seat and game.turn(state) != game.turn(before)
        if not turns:
            return True
    return False


def erase_last_move(match: Match) -> None:
    """Delete the move that an undo takes back, so that changing one's mind does not grow a match.

    The match must be locked. Its `steps` go down, so only its `version` tells two positions apart.
    """
    number, _move = standing_moves(match, match.steps)[-1]
    match.moves.filter(number__gte=number).delete()
    match.steps = number - 1
