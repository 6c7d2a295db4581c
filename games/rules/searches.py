"""A game's searches, in a form that can be sent to another process.

The system's source of chance cannot be sent, and a state is only sure to travel as it is stored.
"""

from random import SystemRandom
from typing import Any

from games.rules.game import Bot, Game, Json


def bot_turn(game: Game[Any], bot: Bot, seen: Json) -> list[str]:
    return game.bot_turn(bot, game.load(seen), SystemRandom())


def prepare(game: Game[Any], kind: str) -> str:
    return game.prepare(kind, SystemRandom())
