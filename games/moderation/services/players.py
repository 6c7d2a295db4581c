"""Warning, muting and suspending."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import news, notices, sessions
from accounts.models import User
from games.lobby import news as lobby_news
from games.lobby import services as lobby
from games.matches.models import Match
from games.matches.refusals import NotYours, TooLate
from games.moderation import powers
from games.moderation.services import log, tables

MODERATION = notices.Kind.MODERATION


def locked(player: User, *, by: User) -> User:
    """The player as they are now. The lock also keeps a new match from starting."""
    player = User.objects.locked(player.pk)
    powers.require(powers.over_player(by, player))
    return player


@transaction.atomic
def warn(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by)
    log.record(log.Kind.WARN, by=by, reason=reason, player=player)
    sentence = gettext_noop("A warning from a moderator: %(reason)s")
    notices.tell(player, MODERATION, sentence, reason=reason)


@transaction.atomic
def mute(*, by: User, player: User, reason: str, until: datetime) -> None:
    player = locked(player, by=by)
    log.record(log.Kind.MUTE, by=by, reason=reason, player=player, until=until)
    _set_mute(player, until, reason)


@transaction.atomic
def unmute(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by)
    if not player.is_muted:
        raise TooLate(_("This player is not muted."))
    log.record(log.Kind.UNMUTE, by=by, reason=reason, player=player)
    _set_mute(player, None, "")


def suspend(*, by: User, player: User, reason: str, until: datetime | None = None) -> None:
    """Log them out everywhere, take them off the ladder and lobby, and call off their matches."""
    with transaction.atomic():
        player = locked(player, by=by)
        shared = Match.objects.being_played_by(player.pk).of(by.pk)
        if not powers.administers(by) and shared.exists():
            raise NotYours(_("That would call off your own match. Ask another moderator."))
        log.record(log.Kind.SUSPEND, by=by, reason=reason, player=player, until=until)
        _set_standing(player, active=False, until=until, reason=reason)
        lobby.withdraw_all(player=player)
        lobby_news.lobby_changed()
    tables.clear_of(player)


@transaction.atomic
def restore(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by)
    if player.is_active:
        raise TooLate(_("This player is not suspended."))
    log.record(log.Kind.RESTORE, by=by, reason=reason, player=player)
    _set_standing(player, active=True)


@transaction.atomic
def end_suspension(player_id: int) -> None:
    """Asks again under the lock, because a moderator may just have lengthened it."""
    due = User.objects.filter(pk=player_id, suspended_until__lte=timezone.now(), deleted_at=None)
    if player := due.select_for_update(no_key=True).first():
        log.record(log.Kind.RESTORE, by=None, reason=_("The suspension ran out."), player=player)
        _set_standing(player, active=True)


def _set_mute(player: User, until: datetime | None, reason: str) -> None:
    player.muted_until, player.mute_reason = until, reason
    player.save(update_fields=["muted_until", "mute_reason"])
    news.tell_pages(player.pk, "chat")


def _set_standing(
    player: User, *, active: bool, until: datetime | None = None, reason: str = ""
) -> None:
    # On restoring too, for a suspension that was stored while its sessions still stood.
    if active != player.is_active:
        sessions.end_all(player)
    player.is_active, player.suspended_until, player.suspension_reason = active, until, reason
    player.save(update_fields=["is_active", "suspended_until", "suspension_reason"])
