"""Which notices are pushed, and how soon. A push commits with its notice."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import Notice, Push, PushDevice, User

Kind = Push.Kind
KINDS: dict[str, Kind] = {
    Notice.Kind.YOUR_TURN: Kind.TURNS,
    Notice.Kind.TIME_WARNING: Kind.WARNINGS,
    Notice.Kind.MISSED_TURN: Kind.WARNINGS,
    Notice.Kind.CHALLENGED: Kind.CHALLENGES,
    Notice.Kind.TABLE: Kind.CHALLENGES,
    Notice.Kind.SEARCHING: Kind.CHALLENGES,
    Notice.Kind.MATCH_READY: Kind.STARTS,
    Notice.Kind.REMINDER: Kind.STARTS,
    Notice.Kind.MATCH_OVER: Kind.RESULTS,
    Notice.Kind.COMPETITION: Kind.RESULTS,
    Notice.Kind.ANNOUNCEMENT: Kind.MESSAGES,
}
# For a player who is on the site to see it first. It is shorter where someone may be waiting.
GRACE, SHORT_GRACE = timedelta(seconds=10), timedelta(seconds=3)


def add(notices: Sequence[Notice], kind: Kind | None = None) -> None:
    """Queue notices of one kind for their players' devices, as `kind` if that is not the usual."""
    if not notices or not (kind := kind or KINDS.get(notices[0].kind)):
        return
    told = {notice.player_id: notice for notice in notices if wants(notice.player, kind)}
    devices = PushDevice.objects.filter(player__in=told).values_list("pk", "player")
    due_at = timezone.now() + (SHORT_GRACE if kind in (Kind.CHALLENGES, Kind.STARTS) else GRACE)
    Push.objects.bulk_create(
        Push(device_id=device_id, notice=told[player_id], kind=kind, due_at=due_at)
        for device_id, player_id in devices
    )


def add_test(player: User) -> None:
    """Queue a test for each of the player's devices, in place of any that is still waiting."""
    Push.objects.filter(device__player=player, notice=None).delete()
    now = timezone.now()
    Push.objects.bulk_create(Push(device=each, due_at=now) for each in player.push_devices.all())


def wants(player: User, kind: str) -> bool:
    return bool(getattr(player, f"push_{kind}"))


def reschedule(player: User) -> None:
    """After the player has moved their night, look again at what waits for its end."""
    waiting = Push.objects.filter(device__player=player, due_at__gt=timezone.now() + GRACE)
    waiting.update(due_at=timezone.now())
