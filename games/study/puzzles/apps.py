from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from games.study.puzzles import starter


class PuzzlesConfig(AppConfig):
    name = "games.study.puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from games.study.puzzles import logbooks  # it imports models

        user_logged_in.connect(logbooks.carry_over)
        post_migrate.connect(starter.load, sender=self)
