from typing import Any

from games.matches.models import Match


def state_after(match: Match, steps: int) -> Any:
    """The state, rebuilt from the stored set-up and that many moves."""
    game = match.terms.rules
    state = game.load(match.setup)
    for move in match.moves.filter(number__lte=steps).values_list("text", flat=True):
        state = game.play(state, move)
    return state
