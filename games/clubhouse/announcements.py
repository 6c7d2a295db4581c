"""A message to all members, which reaches each in the ways that they have chosen for notices."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Announcement, Club, Mailing, User
from accounts.notifications import notices
from games.moderation import powers
from games.moderation.services import log
from okiya_site.common.refusals import TooLate

NOT_AGAIN_WITHIN = timedelta(days=1)


@dataclass(frozen=True)
class Audience:
    members: int
    at_once: int
    in_digest: int
    by_push: int

    @property
    def without_mail(self) -> int:
        return self.members - self.at_once - self.in_digest


def audience() -> Audience:
    members = User.objects.members()
    verified = members.filter(emailaddress__verified=True, emailaddress__email=F("email"))
    choices = verified.values_list("mailing").annotate(Count("pk"))
    mailed = dict(choices) if settings.SENDS_MAIL else {}
    return Audience(
        members=members.count(),
        at_once=mailed.get(Mailing.AT_ONCE, 0),
        in_digest=mailed.get(Mailing.DIGEST, 0),
        by_push=members.filter(push_messages=True, push_devices__isnull=False).distinct().count(),
    )


@transaction.atomic
def send(*, by: User, subject: str, body: str) -> Announcement:
    powers.require(powers.administers(by))
    Club.locked()  # two tabs take turns, and the second finds the first one's message
    lately = Announcement.objects.filter(sent_at__gt=timezone.now() - NOT_AGAIN_WITHIN)
    if lately.filter(subject=subject, body=body).exists():
        raise TooLate(_("This message has already been sent, so it was not sent again."))
    members = list(User.objects.members())
    announcement = Announcement.objects.create(subject=subject, body=body, recipients=len(members))
    notices.tell_all(
        members,
        notices.Kind.ANNOUNCEMENT,
        gettext_noop("Message from the club: %(subject)s"),
        path=announcement.get_absolute_url(),
        announcement=announcement,
        subject=subject,
    )
    log.record(log.Kind.ANNOUNCE, by=by, reason="", detail=subject)
    return announcement
