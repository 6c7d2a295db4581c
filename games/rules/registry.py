"""The games that the site offers."""

from typing import Any

from games.rules.game import Game
from games.rules.okiya.game import Okiya

GAMES: dict[str, Game[Any]] = {game.slug: game for game in [Okiya()]}
DEFAULT_GAME = next(iter(GAMES))
