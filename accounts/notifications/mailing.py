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

from accounts import languages
from accounts.models import Club, Mail, Mailing, Notice, User
from okiya_site.common import links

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
    waiting.filter(pk__in=[notice.pk for notice in due]).update(mail_at=None)
    due = _worth_mailing(player, due)
    news = [notice for notice in due if not _goes_alone(player, notice)]

    hold_until = now
    if player.mailed_at and player.mailing != Mailing.DIGEST:
        hold_until = player.mailed_at + AT_MOST_EVERY
    # While the mail server is down, news waits here, so that it comes back to no heap of mails.
    stuck = Mail.objects.filter(kind=Mail.Kind.NEWS, failure=Mail.Failure.UNREACHABLE)
    if stuck.filter(notices__player=player).exists():
        hold_until = now + AT_MOST_EVERY
    for notice in due:
        if notice not in news:
            # Hundreds of announcements must not go ahead of one warning.
            _post(Mail.Kind.NEWS if notice.announcement_id else Mail.Kind.URGENT, player, [notice])
    if news and hold_until > now:
        Notice.objects.filter(pk__in=[notice.pk for notice in news]).update(mail_at=hold_until)
    elif news:
        _post(Mail.Kind.NEWS, player, news)
        User.objects.filter(pk=player_id).update(mailed_at=now)


def rewrite(mail: Mail) -> bool:
    """From the notices that still hold, to the player's present address. False if none does."""
    notices = list(mail.notices.with_names().select_related("player").order_by("pk"))
    if notices := notices and _worth_mailing(notices[0].player, notices):
        _write(mail, notices[0].player, notices)
    return bool(notices)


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


def _goes_alone(player: User, notice: Notice) -> bool:
    """Whether it has a mail of its own, however lately the player had another."""
    if notice.kind == Kind.ANNOUNCEMENT:
        return player.mailing != Mailing.DIGEST
    return notice.kind in Notice.URGENT


def _worth_mailing(player: User, notices: Sequence[Notice]) -> list[Notice]:
    verified = EmailAddress.objects.filter(user=player, email=player.email, verified=True)
    if player.mailing == Mailing.NEVER or not player.is_active or not verified.exists():
        return []
    even_if_seen = list(Notice.EVEN_IF_SEEN)
    if player.mailing == Mailing.DIGEST:  # which is also a reminder of turns not yet played
        even_if_seen.append(Kind.YOUR_TURN)
    return [notice for notice in notices if not notice.seen or notice.kind in even_if_seen]


def _post(kind: Mail.Kind, player: User, notices: Sequence[Notice]) -> None:
    mail = Mail(kind=kind)
    _write(mail, player, notices)
    mail.save()
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(mail=mail)


def _write(mail: Mail, player: User, notices: Sequence[Notice]) -> None:
    club, unsubscribe = Club.get(), links.for_mail(unsubscribe_path(player))
    context = {
        "club": club,
        "site_url": links.for_mail("/"),
        "notices": [(notice, links.for_mail(notice.path)) for notice in notices],
        "unsubscribe": unsubscribe,
    }
    mail.to = player.email
    with languages.override(player), timezone.override(player.zone):
        mail.subject = _subject(club, notices)
        mail.text = render_to_string("notices/mail.txt", context)
        mail.html = render_to_string("notices/mail.html", context)
    mail.headers |= {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }


def _subject(club: Club, notices: Sequence[Notice]) -> str:
    first, *others = notices
    subject = first.and_more(len(others)) if others else str(first.announcement or first)
    subject = _("%(site)s: %(subject)s") % {"site": club, "subject": subject}
    return " ".join(subject.split())  # a header is one line
