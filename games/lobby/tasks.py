from celery import shared_task

from games.lobby import services
from games.lobby.models import Challenge
from games.matches import heartbeat
from relay import sweep


@shared_task
def sweep_challenges() -> None:
    if served_until := heartbeat.last():

        def expire(challenge_id: str) -> None:
            services.expire(challenge_id, served_until=served_until)

        due = Challenge.objects.waiting().filter(expires_at__lte=served_until)
        sweep.each(due.values_list("pk", flat=True), expire)
