"""A player is a member, a moderator or a superuser. These keep Django's flags and group in step."""

from django.contrib.auth.models import Group
from django.db import transaction
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.moderation import group, powers
from games.moderation.services import log
from games.moderation.services.players import locked
from okiya_site.common.refusals import Invalid, TooLate


def is_moderator(player: User) -> bool:
    is_only_staff = player.is_staff and not player.is_superuser
    return is_only_staff and player.groups.filter(name=group.NAME).exists()


def check_may_have_role(player: User) -> None:
    if player.is_guest or not player.is_active:
        raise Invalid(_("A guest or a suspended player cannot be a moderator or a superuser."))


@transaction.atomic
def appoint(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by, may=powers.over_account)
    if player.is_superuser or is_moderator(player):
        raise TooLate(_("This player can moderate already."))
    set_role(by=by, player=player, reason=reason, staff=True, superuser=False)


@transaction.atomic
def dismiss(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by, may=powers.over_account)
    if not is_moderator(player):
        raise TooLate(_("This player is not a moderator."))
    set_role(by=by, player=player, reason=reason, staff=False, superuser=False)


@transaction.atomic
def set_role(*, by: User, player: User, reason: StrOrPromise, staff: bool, superuser: bool) -> None:
    """A superuser is always staff, and any other staff are moderators."""
    player = locked(player, by=by, may=powers.over_account)
    was_moderator, moderator = is_moderator(player), staff and not superuser
    if (staff and not player.is_staff) or (superuser and not player.is_superuser):
        check_may_have_role(player)
    if superuser != player.is_superuser:
        kind = log.Kind.PROMOTE if superuser else log.Kind.DEMOTE
        log.record(kind, by=by, reason=reason, player=player)
    if moderator != was_moderator and not superuser:
        kind = log.Kind.APPOINT if moderator else log.Kind.DISMISS
        log.record(kind, by=by, reason=reason, player=player)
    moderators, _created = Group.objects.get_or_create(name=group.NAME)
    if moderator:
        player.groups.add(moderators)
    else:
        player.groups.remove(moderators)
    player.is_staff, player.is_superuser = staff or superuser, superuser
    player.save(update_fields=["is_staff", "is_superuser"])
