"""Who is online, and who follows or blocks whom."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Follow, Presence, User
from okiya_site.common import counting
from okiya_site.common.statements import Slot, Statement

ONLINE_FOR = timedelta(seconds=75)  # a tab in the background may ping only once a minute

_PLAYER = Slot("player", BigIntegerField())
_BLOCKS = Statement(
    lambda: Block.objects.filter(Q(by=_PLAYER) | Q(player=_PLAYER)).values_list("by", "player")
)


def mark_present(*player_ids: int) -> None:
    now = timezone.now()
    rows = [Presence(player_id=each, seen_at=now) for each in sorted(set(player_ids))]
    Presence.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["player"], update_fields=["seen_at"]
    )


def online_since() -> datetime:
    """Whoever was heard from after this has the site open. A prepared query passes in a `Slot`."""
    return timezone.now() - ONLINE_FOR


def present(since: datetime | Slot) -> QuerySet[User]:
    """Whoever has the site open, guests included."""
    return User.objects.filter(presence__seen_at__gt=since)


def online(since: datetime | Slot | None = None) -> QuerySet[User]:
    return User.objects.members().filter(presence__seen_at__gt=since or online_since())


def some_online(since: datetime | Slot) -> QuerySet[User]:
    """Everyone in a club. In a crowd, those last heard from."""
    latest = Presence.objects.order_by("-seen_at").values("player")[: counting.SMALL]
    return online(since).filter(pk__in=latest)


def count_online() -> int:
    return counting.roughly("online", online())


def followed_by(player: User) -> QuerySet[User]:
    """Each marked `is_online`, and those first."""
    followed = User.objects.members().filter(followers__by=player)
    marked = followed.annotate(is_online=Exists(online().filter(pk=OuterRef("pk"))))
    return marked.order_by("-is_online", "username")


def blocked_pairs(player_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these players of whom either has blocked the other."""
    blocks = Block.objects.filter(by__in=player_ids, player__in=player_ids)
    return {frozenset(pair) for pair in blocks.values_list("by", "player")}


def shunned_by(player_id: int | None) -> set[int]:
    """Whoever this player has blocked, or is blocked by."""
    if not player_id:
        return set()
    return {other for pair in _BLOCKS.rows(player=player_id) for other in pair} - {player_id}


def shunned_by_each(player_ids: Collection[int]) -> dict[int, set[int]]:
    """The same for several players at once, by the player's id."""
    shunned: dict[int, set[int]] = {player_id: set() for player_id in player_ids}
    blocks = Block.objects.filter(Q(by__in=player_ids) | Q(player__in=player_ids))
    for by, player in blocks.values_list("by", "player"):
        for one, other in (by, player), (player, by):
            if one in shunned:
                shunned[one].add(other)
    return shunned


def follow(*, by: User, player: User) -> None:
    if player != by and player.pk not in shunned_by(by.pk):
        Follow.objects.get_or_create(by=by, player=player)


def unfollow(*, by: User, player: User) -> None:
    Follow.objects.filter(by=by, player=player).delete()


@transaction.atomic
def block(*, by: User, player: User) -> None:
    if player != by:
        Block.objects.get_or_create(by=by, player=player)
        Follow.objects.filter(by__in=[by, player], player__in=[by, player]).delete()


def unblock(*, by: User, player: User) -> None:
    Block.objects.filter(by=by, player=player).delete()
