"""An invitation's mail.

It is written only as it is sent. By then it may no longer be needed, and a command that queues it
does not know the address at which the server can be reached.
"""

from collections.abc import Iterable

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import invitations
from accounts.models import Club, Invitation, Mail, SignUp
from okiya_site.common import links


def can_mail() -> bool:
    """While sign-up is closed, the link would only disappoint."""
    return settings.SENDS_MAIL and Club.get().sign_up != SignUp.CLOSED


def post(invited: Iterable[Invitation]) -> None:
    """One whose mail is waiting in the outbox gets no second."""
    if can_mail():
        mails = [Mail(kind=Mail.Kind.INVITATION, to=one.email, invitation=one) for one in invited]
        Mail.objects.bulk_create(mails, batch_size=500, ignore_conflicts=True)


def write(mail: Mail) -> bool:
    """False if there is no longer any point in it."""
    invitation = Invitation.objects.awaited().usable().filter(mail=mail).first()
    if not (invitation and can_mail()):
        return False
    club = Club.get()
    context = {
        "club": club,
        "site_url": links.for_mail("/"),
        "invitation": invitation,
        "link": links.for_mail(invitations.mailed_path(invitation)),
    }
    with translation.override(invitation.language or club.language):
        if invitation.mailed_at:
            subject = _("Reminder: you are invited to join %(club)s")
        else:
            subject = _("You are invited to join %(club)s")
        mail.subject = " ".join((subject % {"club": club}).split())  # a header is one line
        mail.text = render_to_string("account/email/invitation_message.txt", context)
        mail.html = render_to_string("account/email/invitation_message.html", context)
    mail.headers |= {"Auto-Submitted": "auto-generated"}
    return True


def note_sent(mail: Mail) -> None:
    Invitation.objects.filter(mail=mail).update(mailed_at=timezone.now(), undeliverable=False)


def note_undeliverable(mail: Mail) -> None:
    Invitation.objects.filter(mail=mail).update(undeliverable=True)
