"""Handing the turn to a seat: what the clock cannot know by itself about a match's players.

Like `endings.py`, this changes a locked match in memory, and `services` then stores it.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from games.matches import vacations
from games.matches.clocks import NO_TIME, Phase
from games.matches.models import Match, Seat


def begin(
    match: Match, seat: Seat, now: datetime, delay: timedelta = NO_TIME, *, stand_in: bool = False
) -> None:
    """Start this seat's turn. A bot plays it if `stand_in` is set, or if its player has left."""
    match.waiting_for = None if stand_in or seat.left_by else seat.player
    if not match.waiting_for or seat.player.is_bot:
        match.clock = match.clock.start_bot_turn(seat.number, now, delay=delay)
        return
    alone = len(match.people) == 1
    match.clock = match.clock.start_turn(
        seat.number, now, delay=delay, against_bots=alone, compulsory=match.compulsory
    )
    if match.terms.is_live:
        mover_seen(match, match.clock_started_at or now)
    else:
        pause_or_resume(match, now)


def carry_on(match: Match, now: datetime) -> None:
    """Note that the mover has made a move that does not end their turn."""
    if match.is_bots_turn:
        return
    if match.terms.is_live:
        mover_seen(match, now)
    else:
        match.clock = match.clock.left_unconfirmed(now)


def start_clocks(match: Match, now: datetime) -> None:
    """End the wait for a live match's players. A person's turn starts afresh."""
    match.clock = replace(match.clock, awaits_players=False)
    if match.mover and not match.is_bots_turn:
        begin(match, match.mover, now)


def mover_seen(match: Match, at: datetime) -> None:
    """Note that the mover was there. Their absence matters only if it keeps a person waiting."""
    if match.terms.is_live and match.under_way and len(match.stayers) > 1:
        match.clock = match.clock.mover_seen(at)
    else:
        match.clock = match.clock.ignore_absence()


def pause_or_resume(match: Match, now: datetime) -> None:
    """Bring a correspondence clock into line with its mover's vacation and the admins' pause."""
    clock, mover = match.clock, match.mover
    if match.terms.is_live or not mover or clock.phase is Phase.BOT_TO_MOVE:
        return
    clock = clock.pause(now) if vacations.stops_clock_of(mover.player_id) else clock.resume(now)
    match.clock = clock.schedule_warning(mover.player.night, now)
