from celery import shared_task

from games.study.puzzles import supply


@shared_task
def refill_puzzles() -> None:
    supply.refill()
