"""Five opponents. Four err as people do, by not looking far enough, and the fifth never errs."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random

from games.rules.errors import gettext_noop
from games.rules.game import Bot
from games.rules.okiya import pair, solver
from games.rules.okiya.garden import Cell
from games.rules.okiya.position import Position

# The ratings come from `python -m benchmarks.bots`.
SPARROW = Bot("Sparrow", 1270, gettext_noop("Wins if it can, but does not notice your threats."))
KOI = Bot("Koi", 1400, gettext_noop("Looks only as far as your next move."))
TANUKI = Bot("Tanuki", 1500, gettext_noop("Thinks two turns ahead."))
KITSUNE = Bot(
    "Kitsune", 1750, gettext_noop("Thinks four turns ahead. Its only mistakes come early.")
)
TENGU = Bot("Tengu", 2250, gettext_noop("Never makes a mistake."))
BOTS = SPARROW, KOI, TANUKI, KITSUNE, TENGU

# In moves by either player, counting the one being chosen.
SIGHT = {SPARROW: 1, KOI: 2, TANUKI: 4, KITSUNE: 8}


def choose(bot: Bot, position: Position, chance: Random, par: int = 0) -> Cell:
    """The bot's move in an unfinished game. Chance decides among those that it likes best."""
    return chance.choice(favourites(bot, position, par))


def favourites(bot: Bot, position: Position, par: int = 0) -> list[Cell]:
    """The moves that this bot cannot tell apart, and prefers to all others.

    Tengu plays only moves of the best exact value, tiles left included. Among those it leaves the
    most ways to go wrong: the largest share of the opponent's legal replies whose exact value is
    below that of the opponent's best reply.

    Hurrying a win and putting off a loss is also how a pair is won. But a bot that sees its best
    fall short of `par` gains nothing by a safe game, and plays for a slip. Tengu never falls short.
    """
    if bot == TENGU:
        return _highest(solver.traps(position))
    sight, needed = SIGHT[bot], pair.par_to_move(position, par)
    values = solver.move_values(position, sight)
    best = max(values.values())
    may_be_out_of_sight = best == 0 and needed < solver.horizon(position, sight)
    if par and best < needed and not may_be_out_of_sight:
        values = {cell: values[cell] for cell in _highest(solver.hopes(position, needed, sight))}
    return _highest(values)


def _highest(merits: Mapping[Cell, int | Fraction]) -> list[Cell]:
    best = max(merits.values())
    return [cell for cell, merit in merits.items() if merit == best]
