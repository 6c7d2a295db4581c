"""Locking and saving a competition.

Its lock is taken before those of players and challenges. No match is locked while it is held, so a
move waits at most for the scoring of its own pairing.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import QuerySet

from accounts.models import User
from games.competitions.models import OUT, Competition, Pairing, Status
from games.ladder.services import mixes_programs_and_people
from games.lobby import seating
from games.matches.models import Match, Seat

ARENA_REMINDER, LEAGUE_REMINDER = timedelta(minutes=15), timedelta(days=1)
WAITS_FOR_ORGANISER = timedelta(days=60)


def lock(competition_id: int) -> Competition:
    """Read the competition and hold its row lock until the transaction ends."""
    return Competition.objects.select_for_update(no_key=True).get(pk=competition_id)


def save(competition: Competition) -> Competition:
    """Store a new revision, and with it the time at which the sweep must come back."""
    competition.revision += 1
    competition.due_at = _next_due(competition)
    competition.save()
    return competition


def reschedule(competition: Competition) -> None:
    """Stop the sweep from coming back for work that has been done."""
    if competition.due_at != _next_due(competition):
        save(competition)


def start_match(competition: Competition, pairing: Pairing) -> None:
    """Start a pairing's match. They are stored together, so that no crash can make it twice."""
    by_id = User.objects.in_bulk(pairing.players)
    players = [by_id[player_id] for player_id in pairing.players]
    rated = competition.rated and not mixes_programs_and_people(players)
    terms = replace(competition.terms, rated=rated)
    pairing.match = seating.start_match(terms, players, origin=competition.origin)
    pairing.save()
    save(competition)


def reminder_time(competition: Competition) -> datetime | None:
    lead = ARENA_REMINDER if competition.is_arena else LEAGUE_REMINDER
    return competition.starts_at - lead if competition.starts_at else None


def seats_to_forfeit(competition: Competition) -> QuerySet[Seat]:
    """Where someone who has withdrawn or been removed is still playing."""
    return Seat.objects.filter(
        match__in=Match.objects.playing().filter(pairing__competition=competition),
        player__in=competition.entrants.filter(state__in=OUT).values("player"),
        left_by="",
    )


def compulsory_matches(competition: Competition) -> QuerySet[Match]:
    return Match.objects.playing().filter(pairing__competition=competition, compulsory=True)


def _next_due(competition: Competition) -> datetime | None:
    if competition.is_open:
        if not competition.starts_at:
            return competition.created_at + WAITS_FOR_ORGANISER
        return competition.starts_at if competition.reminded else reminder_time(competition)
    if competition.status == Status.CANCELLED:
        return competition.ended_at if compulsory_matches(competition).exists() else None
    if not competition.is_running:
        return None
    if competition.is_arena:
        return competition.starts_at  # which has passed, because there may always be pairing to do
    unstarted = competition.pairings.filter(match=None)
    if unstarted.exists() or seats_to_forfeit(competition).exists():
        return competition.starts_at
    return competition.ends_at
