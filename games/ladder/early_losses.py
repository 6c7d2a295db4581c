"""Matches that are given up early. Only a few in a week count between the same two people.

A loss is noted when its player leaves, and judged when the match ends, which at a larger table may
be much later. The week's losses are those on every ladder, whether or not they counted, and even
if they were annulled: none of that should earn a fresh allowance.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import BigIntegerField, DateTimeField, Q
from django.utils import timezone

from games.ladder.models import EarlyLoss
from okiya_site.common.statements import Slot, Statement

TURNS = 4  # whoever leaves without having played this many has given up early
COUNTED, PERIOD = 3, timedelta(weeks=1)

Pair = tuple[int, int]  # the ids of a loser and a winner

_PLAYER = Slot("player", BigIntegerField())
# Compiled once, because the first frames of every rated match ask for it.
_RECENT = Statement(
    lambda: EarlyLoss.objects.filter(
        Q(loser=_PLAYER) | Q(winner=_PLAYER), rated_at__gt=Slot("since", DateTimeField())
    ).values_list("loser", "winner")
)


def note(*, match_id: int, loser_id: int, winner_ids: Iterable[int]) -> None:
    EarlyLoss.objects.bulk_create(
        EarlyLoss(match_id=match_id, loser_id=loser_id, winner_id=each) for each in winner_ids
    )


def forget(*, match_id: int, winner_id: int) -> None:
    """For a player who will not be rated in this match after all."""
    EarlyLoss.objects.filter(match=match_id, winner=winner_id).delete()


def judge(match_id: int) -> set[Pair]:
    """Settle which of an ending match's early losses count, and return those that do not.

    Its players' ratings must be locked, so that matches which end together are judged in turn.
    """
    losses = list(EarlyLoss.objects.filter(match=match_id))
    for loss in losses:
        loss.counts = (loss.loser_id, loss.winner_id) not in _at_the_limit(loss.loser_id)
        loss.rated_at = timezone.now()
        loss.save(update_fields=["counts", "rated_at"])
    return {(loss.loser_id, loss.winner_id) for loss in losses if not loss.counts}


def uncounted(match_id: int) -> set[Pair]:
    """Return what `judge` did, for a match that is over."""
    losses = EarlyLoss.objects.filter(match=match_id, counts=False)
    return set(losses.values_list("loser", "winner"))


def next_would_not_count(player_id: int, opponent_ids: Iterable[int]) -> bool:
    """Say whether the limit is reached between this player and any of these, either way round."""
    spent = _at_the_limit(player_id)
    return any(spent & {(player_id, each), (each, player_id)} for each in opponent_ids)


def _at_the_limit(player_id: int) -> set[Pair]:
    recent = Counter(_RECENT.rows(player=player_id, since=timezone.now() - PERIOD))
    return {pair for pair, losses in recent.items() if losses >= COUNTED}
