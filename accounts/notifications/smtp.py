"""Talking to the mail server: how long to wait for it, and what its replies mean."""

import re
import smtplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import quote
from typing import Any

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

from accounts.models import Club, Mail

Failure = Mail.Failure

# Servers scan a message before they accept it, and one that is given up on may deliver it anyway.
# Every other step has EMAIL_TIMEOUT.
SECONDS_TO_ACCEPT, SECONDS_TO_QUIT = 120, 2
END_OF_MESSAGE = b"\r\n.\r\n"

# The subject and detail of an enhanced status code, as in "550 5.1.1" (RFC 3463 and RFC 7505).
STATUS = re.compile(r"(?<![\d.])[45]\.(\d{1,3}\.\d{1,3})\b(?!\.\d)")
NO_SUCH_ADDRESS = {"1.1", "1.2", "1.3", "1.6", "1.10"}
MAILBOX_FULL = "2.2"
BAD_MESSAGE = re.compile(r"2\.3|3\.4|6\.\d+")  # its size or its encoding
BAD_SENDER = re.compile(r"1\.[78]|4\.5|7\.([89]|\d\d+)")  # its address, quota, login or domain
# Many servers give no such code, or a vague one, and say the rest in words.
ABOUT_THE_SITE = re.compile(
    r"quota|limit|exceed|too many|\brate\b|relay|auth|log ?in|tls|sender|sending|verified|"
    r"client|suspended|reputation|(black|block|deny) ?list|\blisted|spamhaus|"
    r"\b(spf|dkim|dmarc|rbl|dnsbl|ip)\b",
    re.IGNORECASE,
)
ABOUT_A_POLICY = re.compile(r"denied|blocked|banned|polic|prohibit|spam|permit", re.IGNORECASE)


class Unconfirmed(smtplib.SMTPException):
    pass


class PatientSMTP(smtplib.SMTP):
    handed_over = False
    receipt = ""  # what the server said as it took the last message

    def send(self, s: Any) -> None:
        super().send(s)
        if self.sock and isinstance(s, bytes) and s.endswith(END_OF_MESSAGE):
            self.handed_over = True
            self.sock.settimeout(SECONDS_TO_ACCEPT)

    def data(self, msg: Any) -> tuple[int, bytes]:
        try:
            code, text = super().data(msg)
            self.receipt = f"{code} {text.decode(errors='replace')}"[:500]
            return code, text
        except smtplib.SMTPServerDisconnected as error:
            if self.handed_over and isinstance(error.__context__, TimeoutError):
                raise Unconfirmed(f"No answer after {SECONDS_TO_ACCEPT} seconds") from error
            raise
        finally:
            if self.sock:
                self.sock.settimeout(SECONDS_TO_QUIT)


class PatientSMTPWithSSL(PatientSMTP, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return PatientSMTPWithSSL if self.use_ssl else PatientSMTP


def sender() -> str:
    """Mail comes from the club by name, unless the host has given the address a name."""
    address = settings.DEFAULT_FROM_EMAIL
    if "<" in address:
        return address
    name = " ".join(Club.get().name.split())  # a header is one line
    return f'"{quote(name)}" <{address}>'


@contextmanager
def connection() -> Iterator[BaseEmailBackend]:
    """Not yet open. A failure to close it says nothing about a mail that it has carried."""
    is_smtp = settings.EMAIL_BACKEND == "django.core.mail.backends.smtp.EmailBackend"
    backend = EmailBackend() if is_smtp else get_connection()
    try:
        yield backend
    finally:
        with suppress(OSError):
            backend.close()


def explain(error: Exception, *, to: str) -> tuple[Failure, str]:
    """What a failure to send means, and the server's words without the recipient's address."""
    code, text = _reply(error)
    text = re.sub(re.escape(to), "…", " ".join(text.replace("\0", "").split()), flags=re.IGNORECASE)
    return _meaning(error, code, text), f"{code or ''} {text}".strip()[:500]


def _reply(error: Exception) -> tuple[int | None, str]:
    text: str | bytes
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    else:
        return None, str(error) or type(error).__name__
    return code, text.decode(errors="replace") if isinstance(text, bytes) else text


def _meaning(error: Exception, code: int | None, text: str) -> Failure:
    if isinstance(error, Unconfirmed):
        return Failure.UNCONFIRMED
    if not isinstance(error, OSError):  # as every SMTP error is, so the server had no part in it
        return Failure.LATER
    about_address = isinstance(error, smtplib.SMTPRecipientsRefused)
    if not code or code == 421 or not (about_address or isinstance(error, smtplib.SMTPDataError)):
        return Failure.UNREACHABLE
    status = found[1] if (found := STATUS.search(text)) else ""
    if code < 500 or status == MAILBOX_FULL:
        return Failure.LATER
    if status in NO_SUCH_ADDRESS:
        return Failure.DEAD_ADDRESS
    if BAD_MESSAGE.fullmatch(status):
        return Failure.REFUSED
    if 530 <= code < 540 or BAD_SENDER.fullmatch(status) or ABOUT_THE_SITE.search(text):
        return Failure.SITE
    if not about_address:
        return Failure.REFUSED
    # The server has not seen the message yet, so a policy can only be against the site.
    is_policy = status.startswith("7.") or ABOUT_A_POLICY.search(text)
    return Failure.DEAD_ADDRESS if code in (501, 550, 551, 553) and not is_policy else Failure.SITE
