"""Mail is stored first and sent by a worker, so a mail server that is down only delays it."""

import logging
import smtplib
from datetime import timedelta

from django.core.mail import EmailMultiAlternatives
from django.utils import timezone

from accounts.models import Mail

logger = logging.getLogger(__name__)
GIVE_UP_AFTER = timedelta(days=7)


def deliver(mail_id: int) -> None:
    now = timezone.now()
    mail = Mail.objects.filter(pk=mail_id, due_at__lte=now).first()
    if not mail:
        return
    # Booking the next attempt first is also the claim: of two workers, one updates the row.
    retry_at = now + timedelta(minutes=min(2 * 2**mail.attempts, 60))
    unclaimed = Mail.objects.filter(pk=mail_id, attempts=mail.attempts)
    if not unclaimed.update(due_at=retry_at, attempts=mail.attempts + 1):
        return

    message = EmailMultiAlternatives(mail.subject, mail.text, to=[mail.to], headers=mail.headers)
    if mail.html:
        message.attach_alternative(mail.html, "text/html")
    try:
        message.send()
    except Exception as error:
        if not _is_final(error) and now - mail.created_at < GIVE_UP_AFTER:
            logger.warning("Mail %s will be tried again: %s", mail_id, error)
            return
        logger.error("Mail %s cannot be delivered: %s", mail_id, error)
    mail.delete()


def _is_final(error: Exception) -> bool:
    return isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        code >= 500 for code, _ in error.recipients.values()
    )
