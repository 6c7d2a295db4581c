from celery import shared_task


@shared_task
def refill_puzzles() -> None:
    pass
