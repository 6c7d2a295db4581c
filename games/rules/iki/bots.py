"""The three bots, named for the ranks of a merchant house. `benchmarks.iki` derives the ratings."""

from random import Random

from games.rules.errors import gettext_noop
from games.rules.game import Bot
from games.rules.iki.moves import legal_moves, step
from games.rules.iki.planning import Planner
from games.rules.iki.search import Searcher
from games.rules.iki.state import State

KOZO = Bot("Kozo", 1200, gettext_noop("Often makes mistakes."))
TEDAI = Bot("Tedai", 1500, gettext_noop("Thinks about salaries, rice and fires."))
BANTO = Bot("Banto", 1810, gettext_noop("Plans a month ahead."))
BOTS = KOZO, TEDAI, BANTO

NODES = 8000  # positions judged in one turn
STYLES = {KOZO: (Planner, 16.0), TEDAI: (Planner, 1.0), BANTO: (Searcher, 0.01)}  # with its whim


def choose_turn(bot: Bot, seen: State, chance: Random) -> list[str]:
    """The moves from here to the end of the turn."""
    planner, whim = STYLES[bot]
    state = seen.but(log=(), previous=None)
    *steps, last = planner(state.seat, chance, whim, NODES).turn(state)
    moves = []
    for move in steps:
        if len(legal_moves(state)) > 1:  # the rules take the forced steps themselves
            moves.append(move)
        state = step(state, move)
    return [*moves, last]
