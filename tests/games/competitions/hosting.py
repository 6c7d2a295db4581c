"""Competitions for tests, made and played through the site's own services."""

from datetime import timedelta
from itertools import count

from django.utils import timezone

from games.competitions import arenas, audit, services, tasks
from games.competitions.models import Competition
from games.matches import services as matches
from games.matches.models import Match
from games.matches.terms import Terms, TimeControl
from tests import factories

SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)
DAILY = TimeControl(days=1)
_numbers = count(1)


def people(number):
    return [factories.person() for _ in range(number)]


def organise(kind, players=(), *, game="okiya", clock=None, options=None, **more):
    clock = clock or (factories.LIVE if kind == "arena" else DAILY)
    made = services.create(
        **{"name": f"Cup {next(_numbers)}", "minutes": 60} | more,
        organiser=factories.person(),
        kind=kind,
        terms=Terms(game, options or {}, clock, rated=True),
    )
    for player in players:
        services.join(competition_id=made.pk, player=player)
    return fresh(made)


def started(kind, players, **more):
    return start(organise(kind, players, **more))


def start(competition):
    return services.start(competition_id=competition.pk, by=competition.organiser)


def fresh(competition):
    return Competition.objects.get(pk=competition.pk)


def sweep(competition):
    tasks.sweep_competitions()
    return fresh(competition)


def here(arena, players):
    """These players have the arena open as the sweep comes by."""
    for player in players:
        arenas.attend(fresh(arena), player.pk)
    return sweep(arena)


def running(competition):
    return list(Match.objects.playing().filter(pairing__competition=competition).order_by("pk"))


def seated(match):
    return {seat.player for seat in match.seats}


def between(competition, *players):
    theirs = Match.objects.filter(pairing__competition=competition).order_by("-pk")
    return next(match for match in theirs if seated(match) == set(players))


def decide(match, order):
    """End the match by resignations, so that its players rank as they stand in `order`."""
    staying = [seat.player for seat in match.stayers]
    for player in sorted(staying, key=order.index, reverse=True)[:-1]:
        matches.resign(match_id=match.pk, player_id=player.pk)


def play_season(league, order):
    for match in running(league):
        decide(match, order)
    return sweep(league)


def table(competition, division=1):
    entrants = competition.entrants.by_standing().filter(division=division)
    return [(entrant.player, entrant.points) for entrant in entrants]


def members(competition, division):
    return {player for player, _ in table(competition, division)}


def told(player):
    return [str(notice) for notice in player.notices.order_by("pk")]


def faults():
    return [fault for _, found in audit.competitions() for fault in found]


def soon(**later):
    return timezone.now() + timedelta(**later)
