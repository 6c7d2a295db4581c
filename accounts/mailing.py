"""Turning due notices into mail for the outbox."""

from collections.abc import Sequence
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.core import signing
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import links
from accounts.models import Club, Mail, Mailing, Notice, User

Kind = Notice.Kind
AT_MOST_EVERY = timedelta(hours=1)
_signer = signing.Signer(salt="unsubscribe")


@transaction.atomic
def mail_notices(player_id: int) -> None:
    # The lock makes two workers take turns, and the second finds nothing due.
    player = User.objects.locked(player_id)
    now = timezone.now()
    waiting = player.notices.with_names().filter(mail_at__isnull=False).order_by("pk")
    due = list(waiting.filter(mail_at__lte=now))
    warnings = [notice for notice in due if notice.kind == Kind.TIME_WARNING]
    rest = [notice for notice in due if notice not in warnings]
    # A digest is also a reminder, so it lists a turn that has been seen but not played.
    digest = player.mailing == Mailing.DIGEST
    news = [n for n in rest if not n.seen or (digest and n.kind == Kind.YOUR_TURN)]
    waiting.filter(pk__in=[notice.pk for notice in due]).update(mail_at=None)

    verified = EmailAddress.objects.filter(user=player, email=player.email, verified=True)
    if player.mailing == Mailing.NEVER or not player.is_active or not verified.exists():
        return
    hold_until = player.mailed_at + AT_MOST_EVERY if player.mailed_at and not digest else now
    # While the mail server is down, notices wait here, where a played turn drops out.
    if Mail.objects.filter(to=player.email, attempts__gt=0).exists():
        hold_until = now + AT_MOST_EVERY
    for warning in warnings:
        _post(player, [warning])
    if news and hold_until > now:
        Notice.objects.filter(pk__in=[notice.pk for notice in news]).update(mail_at=hold_until)
    elif news:
        _post(player, news)
        User.objects.filter(pk=player_id).update(mailed_at=now)


def unsubscribe_path(player: User) -> str:
    return reverse("unsubscribe", args=[_signer.sign(str(player.pk))])


def subscriber(token: str) -> User | None:
    try:
        return User.objects.filter(pk=_signer.unsign(token)).first()
    except signing.BadSignature:
        return None


def unsubscribe(player: User) -> None:
    player.mailing = Mailing.NEVER
    player.save(update_fields=["mailing"])
    Mail.objects.filter(to=player.email, headers__has_key="List-Unsubscribe").delete()


def _post(player: User, notices: Sequence[Notice]) -> None:
    club, unsubscribe = Club.get(), links.for_mail(unsubscribe_path(player))
    context = {
        "club": club,
        "site_url": links.for_mail("/"),
        "notices": [(notice, links.for_mail(notice.path)) for notice in notices],
        "unsubscribe": unsubscribe,
    }
    subject = str(notices[0])
    if len(notices) > 1:
        subject = _("%(first)s (and %(more)d more)") % {"first": subject, "more": len(notices) - 1}
    with timezone.override(player.zone):
        Mail.objects.create(
            to=player.email,
            subject=" ".join(f"{club}: {subject}".split()),  # a header is one line
            text=render_to_string("notices/mail.txt", context),
            html=render_to_string("notices/mail.html", context),
            headers={
                "List-Unsubscribe": f"<{unsubscribe}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                "Auto-Submitted": "auto-generated",
            },
        )
