"""The admin's test mail. It goes round the outbox, so that the server's answer can be shown."""

from dataclasses import dataclass

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Club, Mail, User
from accounts.notifications import smtp
from games.moderation import powers
from okiya_site.common import links
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import TooFast

TRIES = Limit("test-mail", times=10, seconds=600)


@dataclass(frozen=True)
class Answer:
    failure: Mail.Failure | None
    words: str  # the server's own. There are none if mail is only written to a file or the console


def send(*, by: User, to: str) -> Answer:
    powers.require(powers.administers(by))
    if not TRIES.allows(by.pk):
        raise TooFast(_("You have sent many test e-mails. Wait ten minutes."))
    message = _write(to)
    try:
        with smtp.connection() as message.connection:
            message.connection.open()
            message.send()
            server = getattr(message.connection, "connection", None)
    except Exception as error:
        _note(passed=False)
        return Answer(*smtp.explain(error, to=to))
    _note(passed=bool(server))
    return Answer(None, server.receipt if server else "")


def _write(to: str) -> EmailMultiAlternatives:
    club = Club.get()
    subject = _("%(site)s: %(subject)s") % {"site": club, "subject": _("Test e-mail")}
    text = _("This is a test. If you can read it, the site can send e-mail.")
    context = {"club": club, "site_url": links.for_mail("/"), "text": text}
    message = EmailMultiAlternatives(
        " ".join(subject.split()), f"{text}\n\n{context['site_url']}", smtp.sender(), [to]
    )
    message.attach_alternative(render_to_string("clubhouse/test_mail.html", context), "text/html")
    return message


def _note(*, passed: bool) -> None:
    when = timezone.now() if passed else None
    Club.objects.update_or_create(pk=1, defaults={"mail_tested_at": when})
