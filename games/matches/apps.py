from django.apps import AppConfig
from django.db.models.signals import post_migrate

from games.matches import bots


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        post_migrate.connect(bots.create_accounts, sender=self)
