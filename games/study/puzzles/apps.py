from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from games.study.puzzles import starter


class PuzzlesConfig(AppConfig):
    name = "games.study.puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        post_migrate.connect(starter.load, sender=self)
