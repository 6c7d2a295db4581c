from celery import shared_task
from django.utils import timezone

from accounts.models import User
from games.moderation import services


@shared_task
def end_suspensions() -> None:
    for player in User.objects.filter(suspended_until__lte=timezone.now()):
        services.restore(player=player)
