"""An arena's evening: who is there, and who is paired."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import social
from accounts.models import User
from games.competitions import notifications, pairing, storage
from games.competitions.models import Competition, Entrant, Pairing, State
from games.lobby import seating
from games.matches import arrivals
from games.matches.models import Ending, Match, Seat
from okiya_site.common.pacing import giving_way
from okiya_site.common.refusals import TooLate

PRESENT_FOR = timedelta(seconds=15)
BREATHER = timedelta(seconds=10)  # after a match, to look at how it ended
LAST_MOMENTS = timedelta(minutes=1)  # in which nobody is paired, or a tenth of a short arena
# The sweep that flags clocks waits in the same queue, and is dropped if it waits for too long.
PAIRING_A_SWEEP = timedelta(seconds=1)
# The players of a new match load a page and open a socket. So in a crowd only a few matches wait
# for that at once, and a site that is slow is sent no more. A no-show soon stops counting.
MOST_ON_THEIR_WAY, ON_THEIR_WAY_FOR = 3, timedelta(seconds=10)


# Who is there


def attend(arena: Competition, player_id: int | None, also_for: timedelta = timedelta()) -> None:
    """Note that the player has the arena open, and so can be paired for a little while.

    `also_for` is for a page that has been told not to ask again so soon.
    """
    if player_id and arena.is_arena and not arena.is_over:
        until = timezone.now() + PRESENT_FOR + also_for
        arena.entrants.filter(player=player_id).update(present_until=until)


def look_away(arena_id: int, player_id: int) -> None:
    """Note that their page has closed. If they have another, it will say so in a moment."""
    Entrant.objects.filter(competition=arena_id, player=player_id).update(present_until=None)


def free_entrants(arena: Competition, now: datetime) -> QuerySet[Entrant]:
    """Those who are here, have not paused, and are in no live match against a person."""
    here = arena.entrants.filter(state=State.ENTERED, present_until__gt=now, player__is_active=True)
    between_matches = here.filter(free_since__isnull=False)
    elsewhere = arrivals.seats_against_people().filter(player=OuterRef("player"))
    return between_matches.filter(Q(player__is_program=True) | ~Exists(elsewhere))


def is_pairing(arena: Competition, now: datetime) -> bool:
    return arena.is_running and not arena.has_run_out(now + min(LAST_MOMENTS, arena.length / 10))


# Pairing


def pair(arena: Competition) -> None:
    """Start matches for some of those who wait. In a crowd, the next sweep goes on with the rest.

    The matching is made without the lock, and each match is a transaction of its own.
    """
    now = timezone.now()
    if not is_pairing(arena, now):
        return
    free = list(free_entrants(arena, now))
    ready = [entrant for entrant in free if entrant.free_since and entrant.free_since <= now]
    if len(ready) < 2:
        return
    active = len(free) + arena.entrants.filter(state=State.ENTERED, free_since=None).count()
    room = _room_in_a_crowd(arena, now) if active > pairing.ALL_AT_ONCE else len(ready)
    if room < 1:
        return
    seat = pairing.tables if arena.at_tables else pairing.pairs
    with giving_way():
        tables = seat(_waiting(arena, ready, now), active=active)
    stop_at = timezone.now() + PAIRING_A_SWEEP
    for players in tables[:room]:
        with giving_way(), suppress(TooLate):  # the stock of level deals may have run out
            _start_match(arena.pk, players)
        if timezone.now() >= stop_at:
            break


def _room_in_a_crowd(arena: Competition, now: datetime) -> int:
    """Return how many matches may start beside those whose players are still on their way."""
    waiting = Match.objects.playing().filter(pairing__competition=arena, awaits_players=True)
    just_called = waiting.filter(started_at__range=(now - ON_THEIR_WAY_FOR, now))
    return MOST_ON_THEIR_WAY - just_called.count()


def _waiting(
    arena: Competition, entrants: Sequence[Entrant], now: datetime
) -> list[pairing.Waiting]:
    history = defaultdict(list)
    for players in arena.pairings.order_by("pk").values_list("players", flat=True):
        for player_id in players:
            history[player_id].append(players)
    shunned = social.shunned_by_each([entrant.player_id for entrant in entrants])

    def waiting(entrant: Entrant) -> pairing.Waiting:
        player_id, played = entrant.player_id, history[entrant.player_id]
        return pairing.Waiting(
            player_id,
            entrant.rank,
            entrant.rating,
            waited=(now - (entrant.free_since or now)).total_seconds(),
            last_opponents=played[-1] if played else (),
            meetings=Counter(other for players in played for other in players),
            openings=sum(1 if players[0] == player_id else -1 for players in played),
            shunned=shunned[player_id],
        )

    return [waiting(entrant) for entrant in entrants]


@transaction.atomic
def _start_match(arena_id: int, players: Sequence[int]) -> None:
    arena, now = storage.lock(arena_id), timezone.now()
    seating.lock(User.objects.filter(pk__in=players))  # so that no other match starts for them now
    still_free = free_entrants(arena, now).filter(player__in=players)
    if is_pairing(arena, now) and still_free.count() == len(players):
        storage.start_match(arena, Pairing(competition=arena, players=players))
        arena.entrants.filter(player__in=players).update(free_since=None)


def release(arena: Competition, closed: Sequence[Pairing], now: datetime) -> None:
    """Free the players of these matches, and pause any who were not there. The arena is locked."""
    seats = [seat for each in closed if each.match for seat in each.match.seats]
    arena.entrants.filter(player__in=[s.player_id for s in seats]).update(free_since=now + BREATHER)
    away = [seat.player_id for seat in seats if _was_away(seat)]
    to_pause = arena.entrants.filter(player__in=away, state=State.ENTERED)
    if is_pairing(arena, now):
        notifications.paused(arena, User.objects.filter(entries__in=to_pause))
        to_pause.update(state=State.PAUSED)


def _was_away(seat: Seat) -> bool:
    nobody_came = seat.match.ending == Ending.NOT_BEGUN and seat.match.compulsory
    return nobody_came or seat.left_by in (Ending.NO_SHOW, Ending.WALK_OUT)
