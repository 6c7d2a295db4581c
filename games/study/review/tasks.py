from celery import shared_task

from games.study.review import services
from okiya_site.common import sweep
from okiya_site.common.after_commit import enqueue

BATCH = 20  # a backlog must not keep the queue from its other work


@shared_task
def review_match(match_id: int) -> None:
    services.review_match(match_id)


@shared_task
def sweep_reviews() -> None:
    """Make up for the tasks that were lost, or that failed."""
    batch = list(services.due().values_list("pk", flat=True)[:BATCH])
    sweep.each(batch, services.review_match)
    # The rest go to the back of the queue, unless the batch got nowhere.
    if len(batch) == BATCH and not services.due().filter(pk__in=batch).exists():
        enqueue(sweep_reviews.s())
