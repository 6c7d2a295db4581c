from django.apps import AppConfig
from django.db.models.signals import post_migrate


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from games.matches import bots  # it imports models

        post_migrate.connect(bots.create_accounts, sender=self)
