from celery import shared_task

from games.study.review import services
from okiya_site.common import sweep

BATCH = 20  # a backlog must not keep the queue from its other work


@shared_task
def sweep_reviews() -> None:
    sweep.each(services.due().values_list("pk", flat=True)[:BATCH], services.review_match)
