"""How a competition moves on with nobody at work, from its reminder to its winner.

`advance` goes only by what is in the database. So it is safe to lose, repeat or run twice at once,
and after a crash it finishes whatever was cut short.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.competitions import (
    arenas,
    interruptions,
    leagues,
    notifications,
    results,
    schedules,
    storage,
)
from games.competitions.models import OUT, Cancellation, Competition, State, Status
from games.matches import endings
from games.matches import services as matches
from games.matches.changes import Change
from games.matches.models import Ending
from okiya_site.common.refusals import TooLate

WORTH_TELLING = timedelta(minutes=1)  # of an outage
TOO_LONG = timedelta(hours=1)  # after such an outage, an arena's players have gone home
POSTPONEMENT, MOST_POSTPONEMENTS = timedelta(weeks=1), 8
RELEASED_AT_A_TIME = 30


def advance(competition_id: int, served_until: datetime) -> None:
    """Do whatever is due. Time is judged by the web's last heartbeat, as it is for matches."""
    with transaction.atomic():
        competition = storage.lock(competition_id)
        if competition.is_open:
            _advance_open(competition, served_until)
        else:
            _score(competition)
        if competition.is_running:
            _advance_running(competition, served_until)
        storage.reschedule(competition)

    if competition.status == Status.CANCELLED:
        _release_matches(competition)
    elif competition.is_running:
        forfeit_matches(competition)
        if competition.is_arena:
            arenas.pair(competition)
        else:
            leagues.start_matches(competition_id)


# Before the start


def _advance_open(competition: Competition, served_until: datetime) -> None:
    if not (competition.due_at and competition.due_at <= served_until):
        return
    now = timezone.now()
    if not competition.starts_at:
        cancel(competition, Cancellation.NOT_STARTED)
    elif competition.starts_at > served_until:
        notifications.reminder(competition)
        competition.reminded = True
        storage.save(competition)
    elif competition.is_arena and now - competition.starts_at > TOO_LONG:
        cancel(competition, Cancellation.OUTAGE)
    elif has_enough_entrants(competition):
        begin(competition, now)
    elif competition.postponements == MOST_POSTPONEMENTS:
        cancel(competition, Cancellation.TOO_FEW)
    else:
        late_by = (now - competition.starts_at) // POSTPONEMENT
        competition.starts_at += POSTPONEMENT * (late_by + 1)
        competition.postponements, competition.reminded = competition.postponements + 1, False
        notifications.postponed(competition, schedules.SMALLEST_FIELD)
        storage.save(competition)


def has_enough_entrants(competition: Competition) -> bool:
    """An arena always has, because it can be entered late."""
    able = competition.entrants.filter(state=State.ENTERED, player__is_active=True)
    return competition.is_arena or able.count() >= schedules.SMALLEST_FIELD


def begin(competition: Competition, now: datetime) -> None:
    """Start a locked competition. Its matches follow, each in a transaction of its own."""
    competition.entrants.in_table().filter(player__is_active=False).delete()
    late = bool(competition.starts_at and now - competition.starts_at > WORTH_TELLING)
    competition.status = Status.RUNNING
    competition.starts_at, competition.ends_at = now, now + competition.length
    if competition.is_arena:
        competition.last_outage = interruptions.latest_id()
        competition.entrants.update(free_since=now)
        notifications.arena_started(competition, late=late)
    else:
        leagues.draw_up(competition)
        notifications.league_started(competition)
    storage.save(competition)


# While it runs


def _score(competition: Competition) -> None:
    if competition.pairings.filter(is_stale=True).exists():
        closed = results.score_stale(competition)
        if competition.is_arena:
            arenas.release(competition, closed, timezone.now())
        storage.save(competition)


def _advance_running(competition: Competition, served_until: datetime) -> None:
    if competition.is_arena and (outage := interruptions.extend(competition)):
        if outage > TOO_LONG:
            cancel(competition, Cancellation.OUTAGE)
            return
        if outage > WORTH_TELLING:
            notifications.extended(competition, round(outage / timedelta(minutes=1)))
        storage.save(competition)

    has_run_out = competition.has_run_out(served_until)
    if has_run_out and not competition.is_arena:
        leagues.close_a_division(competition, timezone.now())
    if (has_run_out or not competition.is_arena) and _is_all_scored(competition):
        _finish(competition)


def _is_all_scored(competition: Competition) -> bool:
    return not competition.pairings.filter(outcome="").exists()


def forfeit_matches(competition: Competition) -> None:
    """End the matches of those who have withdrawn or been removed. A removal moves no rating."""
    removed = competition.entrants.filter(state=State.REMOVED)
    for match_id, player_id in storage.seats_to_forfeit(competition).values_list("match", "player"):
        with suppress(TooLate), matches.locked(match_id, in_web_process=False) as (match, now):
            if (seat := match.seat_of(player_id)) and not seat.left_by:
                match.rated = match.rated and not removed.filter(player=player_id).exists()
                matches.after_change(match, endings.leave(match, seat, Ending.FORFEIT, now))


# The end


def _finish(competition: Competition) -> None:
    now = timezone.now()
    # Whoever is suspended or deleted by now gets no trophy, and keeps nobody from going up.
    gone = competition.entrants.in_table().filter(player__is_active=False).exclude(state__in=OUT)
    divisions = set(gone.values_list("division", flat=True))
    gone.update(state=State.WITHDRAWN)
    results.update_standings(competition, divisions)
    competition.status, competition.ended_at = Status.FINISHED, now
    storage.save(competition)
    notifications.finished(competition)
    if competition.repeats:
        leagues.open_next_season(competition, now)


def cancel(competition: Competition, why: Cancellation) -> Competition:
    """End a locked competition without a winner, and without a next season."""
    competition.status, competition.cancellation = Status.CANCELLED, why
    competition.ended_at = timezone.now()
    competition.pairings.filter(match=None).delete()
    notifications.cancelled(competition)
    return storage.save(competition)


def _release_matches(competition: Competition) -> None:
    """Let a cancelled competition's matches go on as ordinary ones."""
    running = storage.compulsory_matches(competition).values_list("pk", flat=True)
    for match_id in running[:RELEASED_AT_A_TIME]:
        with suppress(TooLate), matches.locked(match_id, in_web_process=False) as (match, _now):
            match.compulsory = False
            matches.after_change(match, Change.DETAIL)
