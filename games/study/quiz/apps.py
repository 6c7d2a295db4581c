from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class QuizConfig(AppConfig):
    name = "games.study.quiz"
    verbose_name = _("Quiz")

    def ready(self) -> None:
        from games.study.quiz import shipped, signals

        user_logged_in.connect(signals.carry_over)
        post_migrate.connect(shipped.load_once, sender=self)
