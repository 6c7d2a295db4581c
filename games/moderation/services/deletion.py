"""Deleting an account. Its row stays, nameless, because opponents' histories rest on it."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.moderation import powers
from games.moderation.services import leavers, log
from okiya_site.common import personal_data
from okiya_site.common.refusals import Invalid, TooLate


def is_last_superuser(player: User) -> bool:
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    return player.is_superuser and not others.exists()


def delete_account(*, by: User, player: User, reason: StrOrPromise) -> None:
    """Erase what every app holds about the player, and take them out of their matches.

    `by` is the player, or a superuser. The erasure is one transaction. The matches follow it, and
    if there are many a worker ends most of them after this has returned.
    """
    with transaction.atomic():
        # With the superusers locked too, the last two cannot both leave.
        rows = User.objects.filter(Q(pk=player.pk) | Q(is_superuser=True)).order_by("pk")
        player = next(row for row in rows.select_for_update(no_key=True) if row == player)
        if player.deleted_at:
            raise TooLate(_("This account has been deleted already."))
        powers.require(by == player or powers.over_account(by, player))
        if is_last_superuser(player):
            raise Invalid(_("This is the only superuser. Make someone else a superuser first."))
        log.record(log.Kind.DELETE, by=by, reason=reason, player=player)
        personal_data.erase(player)
    leavers.clear_of(player)
