"""An outage of one match, whose row somebody else keeps locked. Only PostgreSQL locks rows.

The rest of the site plays on. The match gets a `Heartbeat` row, which says since when it has been
out of reach, and whoever next gets its lock gives that time back.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone

from games.matches.models import Heartbeat, Match
from okiya_site.common import transactions

PREFIX = "match "
_found_locked: set[int] = set()  # by this process, at its last try


def among(beats: dict[str, datetime]) -> dict[int, datetime]:
    """The stalled matches in these heartbeats, by id."""
    return {
        int(source.removeprefix(PREFIX)): at
        for source, at in beats.items()
        if source.startswith(PREFIX)
    }


@contextmanager
def noticed(match_id: int) -> Iterator[None]:
    """Record a stall if the block gives up on a lock.

    Later tries give up at once, or their waits would use up the threads and the connections.
    """
    since = timezone.now()
    try:
        if match_id in _found_locked:
            with transactions.brief():
                Match.objects.filter(pk=match_id).select_for_update(nowait=True).exists()
            _found_locked.discard(match_id)
        yield
    except OperationalError as error:
        if transactions.met_a_lock(error):
            _found_locked.add(match_id)
            _record([match_id], since)
        raise


def all_but_stalled(since: datetime) -> QuerySet[Match]:
    """Lock the running matches. Any that are locked already count as stalled since then."""
    playing = Match.objects.playing()
    if not connection.features.has_select_for_update_skip_locked:
        return playing
    ids = playing.values_list("pk", flat=True)
    locked = set(ids) - set(ids.select_for_update(skip_locked=True))
    _record(locked, since)
    return playing.exclude(pk__in=locked)


def forget(match_id: int) -> None:
    Heartbeat.objects.filter(source=f"{PREFIX}{match_id}").delete()


def _record(match_ids: Collection[int], since: datetime) -> None:
    rows = [Heartbeat(source=f"{PREFIX}{match_id}", at=since) for match_id in match_ids]
    Heartbeat.objects.bulk_create(rows, ignore_conflicts=True)  # an earlier start stands
