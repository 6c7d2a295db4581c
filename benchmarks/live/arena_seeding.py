"""A crowded arena, written straight to the benchmark's database and watched there."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from benchmarks.live import seeding
from games.competitions import services
from games.competitions.models import Competition, Entrant, Kind
from games.matches.models import Match, Seat
from games.matches.terms import Terms

HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Progress:
    missing: int  # entrants who could be in a match whose clocks have started, and are not
    seconds: float  # from the start until the latest match was made


@transaction.atomic
def arena(size: int) -> tuple[Competition, list[str]]:
    """An arena that has yet to start, and its entrants' sessions."""
    sessions, chance = seeding.members(size), Random(1)
    players = list(User.objects.order_by("-pk")[:size])
    made = services.create(
        organiser=players[0],
        name="Crowd",
        kind=Kind.ARENA,
        terms=Terms(seeding.OKIYA.slug, {}, seeding.TIME_CONTROL, rated=True),
        starts_at=timezone.now() + HOUR,
        minutes=60,
    )
    Entrant.objects.bulk_create(
        Entrant(competition=made, player=player, rating=round(chance.gauss(1500, 150)))
        for player in players
    )
    return made, sessions


@transaction.atomic
def make_due(arena_id: int, *, all_present: bool) -> None:
    now = timezone.now()
    Competition.objects.filter(pk=arena_id).update(starts_at=now, due_at=now)
    if all_present:
        Entrant.objects.filter(competition=arena_id).update(present_until=now + HOUR)


def bring_to_boards(arena_id: int) -> None:
    """The sweep then starts the clocks."""
    unseen = Seat.objects.filter(match__pairing__competition=arena_id, present_until=None)
    if unseen.exists():  # or this would take SQLite's lock from the server for nothing
        unseen.update(present_until=timezone.now() + HOUR)


def progress(arena_id: int) -> Progress:
    arena = Competition.objects.get(pk=arena_id)
    matches = Match.objects.filter(pairing__competition=arena)
    seats = Seat.objects.filter(match__in=matches.playing().filter(awaits_players=False))
    latest = matches.aggregate(at=Max("started_at"))["at"]
    seconds = (latest - arena.starts_at).total_seconds() if latest else 0
    return Progress(arena.entrants.count() // 2 * 2 - seats.count(), seconds)
