from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class QuizConfig(AppConfig):
    name = "games.study.quiz"
    verbose_name = _("Quiz")

    def ready(self) -> None:
        from games.study.quiz.importing import shipped

        post_migrate.connect(shipped.load_once, sender=self)
