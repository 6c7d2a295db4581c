"""The games that the site offers."""

from typing import Any

from games.rules.game import Game
from games.rules.iki.game import Iki
from games.rules.okiya.game import Okiya

GAMES: dict[str, Game[Any]] = {game.slug: game for game in [Okiya(), Iki()]}
DEFAULT_GAME = next(iter(GAMES))
