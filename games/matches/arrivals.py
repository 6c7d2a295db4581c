"""A live match's clocks wait until all of its players are at the board.

Meanwhile it accepts moves, and its `deadline` is the end of the wait. A player is absent if their
board is not on screen, or if they are still in another live match against a person. A match that
waits keeps nobody from another, so two of them never wait for each other.

A match against bots waits in the same way once it is set aside for a match against a person. It
gives way to that one even while it waits, and it calls nobody.

This changes a match in memory. `services.review_arrivals` locks and stores it.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.matches import notifications, turns
from games.matches.clocks import FIRST_MOVE_AGAINST_BOTS, WAIT_FOR_PLAYERS
from games.matches.models import Absence, Match, Seat

# For how long a sight of the board counts. A page says so again every five seconds while it is on
# screen. A program, or a page without scripts, cannot say when it stops looking.
ON_SCREEN = timedelta(seconds=15)
FETCHED = timedelta(days=1)
TIME_TO_ANSWER = timedelta(minutes=2)  # the least that a call leaves


def begin(match: Match) -> None:
    """Make a new match wait. It is not stored yet, so nobody has seen it."""
    match.awaits_players = True
    for seat, absence in zip(match.seats, _absences(match), strict=True):
        seat.absence = absence


def set_aside(match: Match, now: datetime) -> None:
    """Stop the clock of a match against bots, whose player has been called to another."""
    match.clock = replace(match.clock.charge(now), awaits_players=True)
    for seat in match.stayers:
        seat.absence = Absence.BUSY
    if match.mover and not match.is_bots_turn:
        turns.begin(match, match.mover, now)


def moved(seat: Seat, now: datetime) -> None:
    """Note a move during the wait. Whoever moves while in another match plays both at once."""
    seat.present_until = max(seat.present_until or now, now + ON_SCREEN)
    if seat.match.is_set_aside:  # the move may have been on its way when the call came
        return
    seat.plays_both = seat.plays_both or seat.absence == Absence.BUSY
    # Or a player could play a whole match without a clock, by saying that they are away.
    if all(each.has_moved for each in seat.match.seats):
        for absent in seat.match.absentees:
            absent.absence = ""
            notifications.call_answered(absent)
        turns.start_clocks(seat.match, now)
        notifications.refresh_lists(seat.match)


def is_up_to_date(match: Match) -> bool:
    """Whether the match is waiting for exactly those who are absent now, or for nobody."""
    stored = [seat.absence for seat in match.seats]
    return not match.awaits_players or (any(stored) and stored == _absences(match))


def update(match: Match, now: datetime) -> None:
    """Start the clocks if everyone is there, and otherwise call those who are not."""
    before = {seat: seat.absence for seat in match.stayers}
    for seat, absence in zip(match.seats, _absences(match), strict=True):
        seat.absence = absence
        if before.get(seat) and not absence:
            notifications.call_answered(seat)

    if not match.absentees:
        turns.start_clocks(match, now)
    if not match.compulsory:  # for which a whole competition may be waiting
        _wait_longer(match, before, now)
    notifications.refresh_lists(match)


def last_call(match: Match, now: datetime) -> None:
    """The wait has run out for some. Start the clocks, or call back those who came and went."""
    update(match, now)
    for seat in match.absentees:
        match.clock = match.clock.wait_until(now + TIME_TO_ANSWER)
        notifications.call(seat)


def _wait_longer(match: Match, before: dict[Seat, str], now: datetime) -> None:
    """Give those who are still absent time to answer, now that they are the ones waited for."""
    arrived = any(was and not seat.absence for seat, was in before.items())
    for seat in match.absentees:
        if match.is_set_aside:
            match.clock = match.clock.wait_until(now + FIRST_MOVE_AGAINST_BOTS)
        elif before[seat] == Absence.BUSY and seat.absence == Absence.AWAY:
            match.clock = match.clock.wait_until(now + WAIT_FOR_PLAYERS)
            notifications.call(seat, fetch=False)  # they are looking at how their last match ended
        elif arrived and seat.absence == Absence.AWAY:
            match.clock = match.clock.wait_until(now + TIME_TO_ANSWER)
            notifications.call(seat)


def _absences(match: Match) -> list[str]:
    """For each seat, with "" where nobody is missing."""
    now = timezone.now()
    one_at_a_time = [s for s in match.stayers if not (s.player.is_program or s.plays_both)]
    busy = _busy([seat.player_id for seat in one_at_a_time], or_called=match.is_set_aside)

    def absence(seat: Seat) -> str:
        if seat.player.is_bot or seat.left_by:
            return ""
        if seat.player_id in busy:
            return Absence.BUSY
        return "" if seat.present_until and seat.present_until > now else Absence.AWAY

    return [absence(seat) for seat in match.seats]


def _busy(player_ids: Collection[int], *, or_called: bool) -> set[int]:
    """Those of these players who are in a live match against a person.

    Without `or_called`, its clocks must be running.
    """
    seats = seats_against_people().filter(player__in=player_ids)
    if not or_called:
        seats = seats.filter(match__awaits_players=False)
    return set(seats.values_list("player", flat=True))


def seats_against_people() -> QuerySet[Seat]:
    """The seats in running live matches whose player has a person among their opponents."""
    opponents = Seat.objects.filter(
        match=OuterRef("match"), left_by="", player__is_bot=False, player__is_program=False
    ).exclude(player=OuterRef("player"))
    running = Match.objects.playing().live()
    return Seat.objects.filter(Exists(opponents), rank=None, left_by="", match__in=running)
