from celery import shared_task
from django.utils import timezone

from accounts.models import User
from games.moderation.services import players, tables
from relay import sweep


@shared_task
def end_suspensions() -> None:
    """Also finishes any suspension or deletion that a crash cut short."""
    tables.clear_leftovers()
    due = User.objects.filter(suspended_until__lte=timezone.now())
    sweep.each(due.values_list("pk", flat=True), players.end_suspension)
