"""Warning, muting and suspending."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts import sessions
from accounts.models import User
from accounts.notifications import notices, nudges
from games.lobby import broadcasts as lobby_broadcasts
from games.lobby import services as lobby
from games.matches.models import Match
from games.moderation import powers, times
from games.moderation.services import leavers, log
from okiya_site.common.refusals import NotYours, TooLate

MODERATION = notices.Kind.MODERATION
MUTED = gettext_noop("A moderator has muted you until %(until)s: %(reason)s")
UNMUTED = gettext_noop("You are no longer muted, and can chat again.")
RESTORED = gettext_noop("Your suspension has ended. You can log in and play again.")
RAN_OUT = gettext_lazy("The suspension reached its end date.")
STILL_NEWS = timedelta(days=1)  # for how long the end of a mute is worth telling


def lock_both(player: User, by: User) -> dict[int, User]:
    """In one order, so that two admins who act on each other take turns."""
    rows = User.objects.filter(pk__in=[player.pk, by.pk]).order_by("pk")
    return {row.pk: row for row in rows.select_for_update(no_key=True)}


def locked(
    player: User,
    *,
    by: User,
    may: Callable[[User, User], bool] = powers.over_player,
    seen: int | None = None,
) -> User:
    """The player as they are now, if `by` still may. The lock also keeps a match from starting."""
    rows = lock_both(player, by)
    powers.require(player.pk in rows and may(rows[by.pk], rows[player.pk]))
    log.check_nothing_since(seen, Q(player=player))
    return rows[player.pk]


@transaction.atomic
def warn(*, by: User, player: User, reason: str, seen: int | None = None) -> None:
    player = locked(player, by=by, seen=seen)
    log.record(log.Kind.WARN, by=by, reason=reason, player=player)
    sentence = gettext_noop("A warning from a moderator: %(reason)s")
    notices.tell(player, MODERATION, sentence, reason=reason)


@transaction.atomic
def mute(*, by: User, player: User, reason: str, until: datetime, seen: int | None = None) -> None:
    player = locked(player, by=by, seen=seen)
    log.record(log.Kind.MUTE, by=by, reason=reason, player=player, until=until)
    _set_mute(player, until, reason)
    ending = times.with_zone_lazy(until, player.zone)
    notices.tell(player, MODERATION, MUTED, until=ending, reason=reason)


@transaction.atomic
def unmute(*, by: User, player: User, reason: str, seen: int | None = None) -> None:
    player = locked(player, by=by, seen=seen)
    if not player.is_muted:
        raise TooLate(_("This player is not muted."))
    log.record(log.Kind.UNMUTE, by=by, reason=reason, player=player)
    _set_mute(player, None, "")
    notices.tell(player, MODERATION, UNMUTED)


@transaction.atomic
def end_mute(player_id: int) -> None:
    """Asks again under the lock, because a moderator may just have lengthened it."""
    player, now = User.objects.locked(player_id), timezone.now()
    if (ended_at := player.muted_until) and ended_at <= now:
        _set_mute(player, None, "")
        if now - ended_at < STILL_NEWS:
            notices.tell(player, MODERATION, UNMUTED, by_mail=False)


def suspend(
    *, by: User, player: User, reason: str, until: datetime | None = None, seen: int | None = None
) -> None:
    """Log them out everywhere, take them off the ladder and lobby, and call off their matches."""
    with transaction.atomic():
        player = locked(player, by=by, seen=seen)
        shared = Match.objects.being_played_by(player.pk).of(by.pk)
        if not powers.administers(by) and shared.exists():
            raise NotYours(
                _("That would cancel a match that you are playing in. Ask another moderator.")
            )
        log.record(log.Kind.SUSPEND, by=by, reason=reason, player=player, until=until)
        _set_standing(player, active=False, until=until, reason=reason)
        lobby.withdraw_all(player=player)
        lobby_broadcasts.lobby_changed()
    leavers.clear_of(player)


@transaction.atomic
def restore(*, by: User, player: User, reason: str, seen: int | None = None) -> None:
    player = locked(player, by=by, seen=seen)
    if player.is_active:
        raise TooLate(_("This player is not suspended."))
    log.record(log.Kind.RESTORE, by=by, reason=reason, player=player)
    _set_standing(player, active=True)


@transaction.atomic
def end_suspension(player_id: int) -> None:
    """Asks again under the lock, because a moderator may just have lengthened it."""
    due = User.objects.filter(pk=player_id, suspended_until__lte=timezone.now(), deleted_at=None)
    if player := due.select_for_update(no_key=True).first():
        log.record(log.Kind.RESTORE, by=None, reason=RAN_OUT, player=player)
        _set_standing(player, active=True)


def _set_mute(player: User, until: datetime | None, reason: str) -> None:
    player.muted_until, player.mute_reason = until, reason
    player.save(update_fields=["muted_until", "mute_reason"])
    _withdraw_unread(player, MUTED, UNMUTED)
    nudges.tell_pages(player.pk, "chat")


def _set_standing(
    player: User, *, active: bool, until: datetime | None = None, reason: str = ""
) -> None:
    if player.is_active and not active:
        sessions.end_all(player)
    player.is_active, player.suspended_until, player.suspension_reason = active, until, reason
    player.save(update_fields=["is_active", "suspended_until", "suspension_reason"])
    _withdraw_unread(player, RESTORED)
    if active:
        notices.tell(player, MODERATION, RESTORED)


def _withdraw_unread(player: User, *sentences: str) -> None:
    """They would stand at the top of the page although they are no longer true."""
    player.notices.filter(template__in=sentences, seen=False).delete()
