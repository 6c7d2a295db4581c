"""Mail is stored first and sent by a worker, so a mail server that is down only delays it."""

import logging
import time
from datetime import timedelta
from email.utils import make_msgid
from urllib.parse import urlsplit

from allauth.account.forms import UserTokenForm
from allauth.account.models import EmailConfirmationHMAC
from django.core.mail import DNS_NAME, EmailMultiAlternatives
from django.db.models import QuerySet
from django.urls import resolve
from django.utils import timezone

from accounts import services
from accounts.models import Mail, MailTrouble
from accounts.notifications import inviting, mailing, smtp

Kind = Mail.Kind
Failure = Mail.Failure
logger = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=7)
CLAIMED_FOR = timedelta(minutes=6)  # longer than all of one attempt's time-outs together
SERVER_RESTS_FOR = timedelta(minutes=1)
SECONDS_A_ROUND = 10  # after which the worker looks for new notices, and reports in


def add(message: EmailMultiAlternatives, *, link: str = "") -> None:
    """A mail with a `link`, to reset a password or verify an address, is sent while that works."""
    Mail.objects.create(
        kind=Kind.LINK if link else Kind.PLAIN,
        to=message.to[0],
        subject=str(message.subject),
        text=str(message.body),
        html=str(message.alternatives[0][0]) if message.alternatives else "",
        link=urlsplit(link).path,
    )


def deliver_due(*, up_to: Kind = Kind.INVITATION) -> None:
    """It chooses afresh after each mail, so that one which has just come can go first."""
    stop_at = time.monotonic() + SECONDS_A_ROUND
    while time.monotonic() < stop_at:
        due = _due().filter(kind__lte=up_to).order_by("kind", "due_at", "pk")
        if not (mail_id := due.values_list("pk", flat=True).first()):
            return
        deliver(mail_id)


def deliver(mail_id: int) -> None:
    unclaimed = _due().filter(pk=mail_id)
    if not (mail := unclaimed.first()):
        return
    # With the same id at each attempt, a mail program shows only one of two copies.
    mail.headers.setdefault("Message-ID", make_msgid(domain=str(DNS_NAME)))
    # Of two workers, one updates the row. If that one dies, the mail falls due again.
    if not unclaimed.update(due_at=timezone.now() + CLAIMED_FOR, headers=mail.headers):
        return
    try:
        was_sent = _send(mail)
    except Exception as error:
        _failed(mail, *smtp.explain(error, to=mail.to))
        return
    if was_sent and mail.invitation_id:
        inviting.note_sent(mail)
    mail.delete()
    if was_sent:
        MailTrouble.objects.exclude(failing_since=None).update(failing_since=None)


def _due() -> QuerySet[Mail]:
    return Mail.objects.filter(due_at__lte=timezone.now())


def _send(mail: Mail) -> bool:
    """False if there is nothing left to say."""
    if not _bring_up_to_date(mail):
        return False
    with smtp.connection() as connection:
        connection.open()
        mail.attempts += 1  # not before, or it would wait long after the server was back
        message = EmailMultiAlternatives(
            mail.subject,
            mail.text,
            smtp.sender(),
            [mail.to],
            headers=mail.headers,
            connection=connection,
        )
        if mail.html:
            message.attach_alternative(mail.html, "text/html")
        message.send()
    return True


def _bring_up_to_date(mail: Mail) -> bool:
    if mail.kind == Kind.LINK:
        return _link_works(mail)
    if mail.kind == Kind.INVITATION:
        return inviting.write(mail)
    return mail.kind == Kind.PLAIN or mailing.rewrite(mail)


def _link_works(mail: Mail) -> bool:
    page = resolve(mail.link)
    if page.url_name == "account_confirm_email":
        return bool(EmailConfirmationHMAC.from_key(page.kwargs["key"]))
    reset = UserTokenForm(page.kwargs)
    return bool(reset.is_valid() and services.may_reset_through(reset.reset_user, mail.to))


def _failed(mail: Mail, failure: Failure, words: str) -> None:
    now = timezone.now()
    if failure != Failure.DEAD_ADDRESS:  # which is somebody's typing mistake
        MailTrouble.objects.update_or_create(pk=1, defaults={"failure": failure, "words": words})
        MailTrouble.objects.filter(failing_since=None).update(failing_since=now)
    if _is_hopeless(mail, failure):
        logger.error("Mail %s cannot be delivered: %s", mail.pk, words)
        inviting.note_undeliverable(mail)
        mail.delete()
    else:
        logger.warning("Mail %s will be tried again: %s", mail.pk, words)
        due_at = now + timedelta(minutes=min(2**mail.attempts, 60))
        waiting = Mail.objects.filter(pk=mail.pk)
        waiting.update(due_at=due_at, attempts=mail.attempts, failure=failure)
    if failure in (Failure.UNREACHABLE, Failure.UNCONFIRMED):
        # Each of the others would wait for the same time-out.
        _due().filter(failure="").update(failure=Failure.UNREACHABLE)
        _due().update(due_at=now + SERVER_RESTS_FOR)


def _is_hopeless(mail: Mail, failure: Failure) -> bool:
    return (
        failure in (Failure.DEAD_ADDRESS, Failure.REFUSED)
        # It has very likely arrived by now, and would otherwise arrive again every hour.
        or failure == mail.failure == Failure.UNCONFIRMED
        or timezone.now() - mail.created_at >= GIVE_UP_AFTER
    )
