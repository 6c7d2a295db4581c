from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReviewConfig(AppConfig):
    name = "games.study.review"
    verbose_name = _("Fair play")

    def ready(self) -> None:
        # These import models.
        from games.matches.rendering import FINISHED_PRESENTERS
        from games.matches.signals import match_finished
        from games.rules.okiya.game import Okiya
        from games.study.review.board import ReviewedBoard
        from games.study.review.services import request_review

        match_finished.connect(request_review)
        FINISHED_PRESENTERS[Okiya.slug] = ReviewedBoard
