"""The games that the site offers."""

from typing import Any

from games.rules.game import Game
from games.rules.iki.game import Iki
from games.rules.okiya.game import Okiya

_OFFERED: list[Game[Any]] = [Okiya(), Iki()]
GAMES = {game.slug: game for game in _OFFERED}
DEFAULT_GAME = next(iter(GAMES))
