from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "games.study.review"

    def ready(self) -> None:
        # These import models.
        from games.matches.rendering import FINISHED_PRESENTERS
        from games.matches.signals import match_finished
        from games.rules.okiya.game import Okiya
        from games.study.review.board import ReviewedBoard
        from games.study.review.services import request_review

        match_finished.connect(request_review)
        FINISHED_PRESENTERS[Okiya.slug] = ReviewedBoard
