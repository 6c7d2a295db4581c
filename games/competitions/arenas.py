"""An arena's evening: who is there, who is paired, and what an outage does to it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import social
from accounts.models import User
from games.competitions import notifications, pairing, storage
from games.competitions.models import Competition, Entrant, Kind, Pairing, State, Status
from games.matches.models import Ending, Match, Seat
from okiya_site.common.pacing import giving_way
from okiya_site.common.refusals import TooLate

PRESENT_FOR = timedelta(seconds=15)
BREATHER = timedelta(seconds=5)  # after a match, to look at how it ended
LAST_MOMENTS = timedelta(minutes=1)  # in which nobody is paired, or a tenth of a short arena
# The sweep that flags clocks waits in the same queue, and is dropped if it waits for too long.
PAIRING_A_SWEEP = timedelta(seconds=1)


# Who is there


def attend(arena: Competition, player_id: int | None) -> None:
    """Note that the player has the arena open, and so can be paired for a little while."""
    if player_id and arena.is_arena and not arena.is_over:
        arena.entrants.filter(player=player_id).update(present_until=timezone.now() + PRESENT_FOR)


def look_away(arena_id: int, player_id: int) -> None:
    """Note that their page has closed. If they have another, it will say so in a moment."""
    Entrant.objects.filter(competition=arena_id, player=player_id).update(present_until=None)


def free_entrants(arena: Competition, now: datetime) -> QuerySet[Entrant]:
    """Those who are here, have not paused, and are in no live match against a person."""
    here = arena.entrants.filter(state=State.ENTERED, present_until__gt=now, player__is_active=True)
    between_matches = here.filter(free_since__isnull=False)
    return between_matches.filter(Q(player__is_program=True) | ~Exists(_other_matches()))


def _other_matches() -> QuerySet[Seat]:
    people = Seat.objects.filter(match=OuterRef("match"), player__is_bot=False)
    seats = Seat.objects.filter(player=OuterRef("player"), rank=None, left_by="")
    live = seats.filter(match__status="playing", match__clock_days=0)
    return live.filter(Exists(people.exclude(player=OuterRef("player"))))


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
    seat = pairing.tables if arena.at_tables else pairing.pairs
    with giving_way():
        tables = seat(_waiting(arena, ready, now), active=active)
    # A new revision has every open page rendered again, so a crowd gets one only with its last
    # batch. Those who are paired sooner are called to their match all the same.
    is_last_batch = len(ready) - sum(map(len, tables)) < 2 or len(ready) <= pairing.AT_A_TIME
    stop_at = timezone.now() + PAIRING_A_SWEEP
    for players in tables:
        with giving_way(), suppress(TooLate):  # the stock of level deals may have run out
            _start_match(arena.pk, players, is_news=is_last_batch)
        if timezone.now() >= stop_at:
            break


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
def _start_match(arena_id: int, players: Sequence[int], *, is_news: bool) -> None:
    arena, now = storage.lock(arena_id), timezone.now()
    still_free = free_entrants(arena, now).filter(player__in=players)
    if is_pairing(arena, now) and still_free.count() == len(players):
        storage.start_match(arena, Pairing(competition=arena, players=players))
        arena.entrants.filter(player__in=players).update(free_since=None)
        if is_news:
            storage.save(arena)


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


# Outages


def credit_outage(length: timedelta, **kwargs: object) -> None:
    """Give running arenas back the time that the site was down. The sweep then tells them.

    Whoever was paired just before may have given up waiting, so a match in which not everyone has
    moved stops being compulsory: if they do not come, it is aborted.
    """
    running = Competition.objects.filter(kind=Kind.ARENA, status=Status.RUNNING)
    unmoved = Seat.objects.filter(match=OuterRef("pk"), has_moved=False)
    unbegun = Match.objects.playing().filter(Exists(unmoved), pairing__competition__in=running)
    free = unbegun.select_for_update(skip_locked=True, of=["self"]).values_list("pk", flat=True)
    Match.objects.filter(pk__in=list(free)).update(compulsory=False, revision=F("revision") + 1)
    running.filter(ends_at__gt=timezone.now() - length).update(
        ends_at=F("ends_at") + length, outage=F("outage") + length, revision=F("revision") + 1
    )
