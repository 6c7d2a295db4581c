from celery import shared_task
from django.utils import timezone

from accounts.models import User
from games.moderation.models import Action
from games.moderation.services import leavers, players
from okiya_site.common import sweep


@shared_task
def end_suspensions() -> None:
    """And mutes. It also finishes any suspension or deletion that a crash cut short."""
    leavers.clear_leftovers()
    due = User.objects.filter(suspended_until__lte=timezone.now())
    sweep.each(due.values_list("pk", flat=True), players.end_suspension)
    # By way of the log, which is far shorter than the table of users.
    ever_muted = Action.objects.filter(kind=Action.Kind.MUTE).values("player")
    due = User.objects.filter(pk__in=ever_muted, muted_until__lte=timezone.now())
    sweep.each(due.values_list("pk", flat=True), players.end_mute)


@shared_task
def clear_leavers(after: int) -> None:
    leavers.clear_more(after)
