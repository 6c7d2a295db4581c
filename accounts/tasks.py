import io

from celery import shared_task
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts import invitations, submissions
from accounts.models import Mail, Notice
from accounts.notifications import mailing, notices, outbox
from accounts.notifications.push import devices, sending
from okiya_site.common import sweep

PLAYERS_AT_A_TIME = 50


@shared_task
def deliver_mail() -> None:
    now = timezone.now()
    if not sweep.due(Notice, "mail_at", now) and not sweep.due(Mail, "due_at", now):
        return
    due = Notice.objects.filter(mail_at__lte=now)
    players = list(due.values_list("player", flat=True).distinct())
    for start in range(0, len(players), PLAYERS_AT_A_TIME):
        if start:  # a morning's digests take a while to write, and a password reset cannot wait
            outbox.deliver_due(up_to=Mail.Kind.URGENT)
        sweep.each(players[start : start + PLAYERS_AT_A_TIME], mailing.mail_notices)
    outbox.deliver_due()


@shared_task
def send_pushes() -> None:
    sending.start()


@shared_task
def clear_out() -> None:
    call_command("clearsessions")
    call_command("clear_usersessions", verbosity=0, stdout=io.StringIO())
    Notice.objects.filter(created_at__lt=timezone.now() - notices.KEPT_FOR).delete()
    submissions.forget_old()
    invitations.forget_unused()
    devices.forget_ended()


@shared_task
def erase_sessions(player_id: int) -> None:
    """A deleted account's sessions may hold its name. Finding them means reading every one."""
    sessions = Session.objects.iterator()
    theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(player_id)]
    Session.objects.filter(pk__in=theirs).delete()
