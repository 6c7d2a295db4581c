import io

from celery import shared_task
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts import mailing, notices, outbox
from accounts.models import Mail, Notice
from relay import sweep


@shared_task
def deliver_mail() -> None:
    players = Notice.objects.filter(mail_at__lte=timezone.now()).values_list("player", flat=True)
    sweep.each(players.distinct(), mailing.mail_notices)
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    sweep.each(due.values_list("pk", flat=True), outbox.deliver)


@shared_task
def clear_out() -> None:
    call_command("clearsessions")
    call_command("clear_usersessions", verbosity=0, stdout=io.StringIO())
    Notice.objects.filter(created_at__lt=timezone.now() - notices.KEPT_FOR).delete()


@shared_task
def erase_sessions(player_id: int) -> None:
    """A deleted account's sessions may hold its name. Finding them means reading every one."""
    sessions = Session.objects.iterator()
    theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(player_id)]
    Session.objects.filter(pk__in=theirs).delete()
