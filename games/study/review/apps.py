from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "games.study.review"

    def ready(self) -> None:
        # These import models.
        from games.matches.rendering import FINISHED_PRESENTERS
        from games.rules.okiya.game import Okiya
        from games.study.review.board import ReviewedBoard

        FINISHED_PRESENTERS[Okiya.slug] = ReviewedBoard
