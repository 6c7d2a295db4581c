"""Inviting people, reminding them, and taking an invitation back."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Invitation, User
from accounts.models.invitation import InvitationQuerySet
from accounts.notifications import inviting
from games.moderation import powers
from games.moderation.services import log
from okiya_site.common.refusals import TooLate

REMINDERS_APART = timedelta(days=1)


@transaction.atomic
def invite(
    *, by: User, reason: str, real_name: str = "", email: str = "", note: str = ""
) -> Invitation:
    """With an address it is like a row of a member list."""
    powers.require(powers.moderates(by))
    if not email:
        invitation = Invitation.objects.create(real_name=real_name, note=note)
        log.record(log.Kind.INVITE, by=by, reason=reason, detail=f"#{invitation.pk}")
        return invitation
    if User.objects.filter(email__iexact=email).exists():
        raise TooLate(_("A member already has that e-mail address."))
    Invitation.objects.filter(email=email, revoked=True).delete()
    if not (made := invite_all(by=by, reason=reason, people={email: real_name})):
        raise TooLate(_("That e-mail address has already been invited."))
    return made[0]


@transaction.atomic
def invite_all(
    *, by: User | None, reason: str, people: Mapping[str, str], language: str = ""
) -> list[Invitation]:
    """`people` has a real name for each address. Returns the invitations that are new.

    The database allows one for each address, so two imports at once invite nobody twice. They go
    in order, or the two could wait for each other.
    """
    powers.require(by is None or powers.moderates(by))
    wanted = [
        Invitation(email=email, real_name=name, language=language, expires_at=_new_expiry())
        for email, name in sorted(people.items())
    ]
    Invitation.objects.bulk_create(wanted, batch_size=500, ignore_conflicts=True)
    made = list(Invitation.objects.filter(code__in=[each.code for each in wanted]).order_by("pk"))
    if made:
        inviting.post(made)
        numbers = dict.fromkeys(f"#{each.pk}" for each in (made[0], made[-1]))
        log.record(log.Kind.INVITE, by=by, reason=reason, detail="–".join(numbers))
    return made


def due_a_reminder() -> InvitationQuerySet:
    """Nobody is written to twice in a day, nor again at an address that does not exist."""
    awaited = Invitation.objects.awaited()
    if not settings.SENDS_MAIL:
        return awaited
    not_lately = Q(mailed_at=None) | Q(mailed_at__lte=timezone.now() - REMINDERS_APART)
    return awaited.filter(not_lately, undeliverable=False, mail=None)


@transaction.atomic
def remind_all(*, by: User) -> int:
    """Returns how many invitations were renewed."""
    if not (count := _renew(by, due_a_reminder())):
        raise TooLate(_("There is nobody to remind. Nobody gets more than one reminder a day."))
    return count


@transaction.atomic
def remind(*, by: User, invitation: Invitation) -> None:
    if not _renew(by, Invitation.objects.awaited().filter(pk=invitation.pk)):
        raise TooLate(_("This invitation has been used or revoked."))


def may_be_revoked(invitation: Invitation) -> bool:
    """Also one that has expired, if a reminder would bring it back."""
    return _revocable().filter(pk=invitation.pk).exists()


@transaction.atomic
def revoke(*, by: User, invitation: Invitation, reason: str) -> None:
    powers.require(powers.moderates(by))
    if not _revocable().filter(pk=invitation.pk).update(expires_at=timezone.now(), revoked=True):
        raise TooLate(_("This invitation has been used or has expired."))
    log.record(log.Kind.REVOKE, by=by, reason=reason, detail=f"#{invitation.pk}")


def _revocable() -> InvitationQuerySet:
    unused = Invitation.objects.filter(used_by=None, revoked=False)
    return unused.exclude(email="", expires_at__lte=timezone.now())


def _renew(by: User, invitations: InvitationQuerySet) -> int:
    """The links stay the same, so an earlier mail or a printed slip works again too."""
    powers.require(powers.moderates(by))
    if settings.SENDS_MAIL and not inviting.can_mail():
        raise TooLate(_("Nothing was sent, because sign-up is closed."))
    chosen = list(invitations.order_by("pk"))
    # One that has been revoked since it was read stays so.
    renewable = Invitation.objects.filter(pk__in=[each.pk for each in chosen], revoked=False)
    count = renewable.update(expires_at=_new_expiry())
    inviting.post(chosen)
    return count


def _new_expiry() -> datetime:
    return timezone.now() + Invitation.ADDRESSED_LASTS
