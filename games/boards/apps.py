from django.apps import AppConfig
from django.core import checks

from games.boards.registry import ENTRIES
from games.rules.game import GAMES

# The layers below cannot import the registry, so they are handed its rules. `ready` would be too
# late for that, because the ladders and the presets are made while the models are imported.
GAMES.update({entry.rules.slug: entry.rules for entry in ENTRIES})


class BoardsConfig(AppConfig):
    name = "games.boards"

    def ready(self) -> None:
        from games.boards.checks import check_games  # these two import models
        from games.matches.rendering import PRESENTERS

        checks.register(check_games, "games")
        for entry in ENTRIES:
            if entry.presenter:
                PRESENTERS[entry.rules.slug] = entry.present
