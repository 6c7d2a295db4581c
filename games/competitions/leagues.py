"""A league's season: its divisions, its matches, its closing date and the season after it."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q

from accounts.models import Presence
from games.competitions import notifications, results, schedules, storage
from games.competitions.models import Competition, Entrant, Pairing, State
from games.ladder.services import rating_of
from games.matches import storage as matches
from games.matches.models import Ending, Move, Seat
from okiya_site.common.pacing import giving_way
from okiya_site.common.refusals import TooLate

BETWEEN_SEASONS = timedelta(weeks=1)
UNSEEN_FOR = timedelta(days=30)  # and then an entrant is not carried over


def draw_up(league: Competition) -> None:
    """Put the entrants into divisions, and plan every match. The league is locked."""
    entrants = league.entrants.filter(state=State.ENTERED).prefetch_related("player__ratings")
    for entrant in entrants:
        entrant.rating = rating_of(entrant.player, league.terms.ladder).points
    earned = {player_id: place for place, player_id in enumerate(_order_after(league.previous))}
    seeded = sorted(entrants, key=lambda e: (earned.get(e.player_id, len(earned)), -e.rating, e.pk))

    schedule = schedules.tables if league.at_tables else schedules.round_robin
    planned = []
    for number, division in enumerate(schedules.divisions(seeded), 1):
        for entrant in division:
            entrant.division = number
            entrant.save(update_fields=["division", "rating"])
        for players in schedule([entrant.player_id for entrant in division]):
            planned.append(Pairing(competition=league, division=number, players=players))
    Pairing.objects.bulk_create(planned)


def _order_after(season: Competition | None) -> list[int]:
    """It is read only now, so that a result that is corrected between the seasons still counts."""
    if not season:
        return []
    divisions = groupby(season.entrants.by_standing(), key=lambda entrant: entrant.division)
    return schedules.after_promotion([[e.player_id for e in each] for _number, each in divisions])


def start_matches(league_id: int, *, divisions: int = 1) -> None:
    """Start the planned matches of the next few divisions. The sweep comes back for any others.

    Each match is a transaction of its own, so that no move waits long for the database.
    """
    unstarted = Pairing.objects.filter(competition=league_id, match=None)
    numbers = unstarted.order_by("division").values_list("division", flat=True).distinct()
    for pairing in unstarted.filter(division__in=list(numbers[:divisions])).order_by("pk"):
        with giving_way(), suppress(TooLate):  # the stock of level deals may have run out
            _start_match(league_id, pairing.pk)


@transaction.atomic
def _start_match(league_id: int, pairing_id: int) -> None:
    league = storage.lock(league_id)
    if pairing := league.pairings.filter(pk=pairing_id, match=None).first():
        storage.start_match(league, pairing)


def close_a_division(league: Competition, now: datetime) -> None:
    """Score whatever it is still playing. The matches themselves go on, for their ratings.

    The sweep comes back for the next division, so that no move waits long for the database.
    """
    running = league.pairings.filter(outcome="").exclude(match=None)
    if not (number := running.order_by("division").values_list("division", flat=True).first()):
        return
    for pairing in running.filter(division=number):
        pairing.match = match = matches.settled(pairing.match_id or 0)
        if match.is_playing:
            results.adjudicate(pairing, match, now)
        else:  # it has ended this very moment
            results.follow(pairing, match)
        pairing.save(update_fields=["outcome", "ranks", "points", "scores"])
    results.update_standings(league, [number])
    storage.save(league)


def open_next_season(league: Competition, now: datetime) -> None:
    """Enter those who still play, and the newcomers who have been waiting."""
    season = Competition(
        **league.terms.columns(),
        name=league.name,
        kind=league.kind,
        organiser_id=league.organiser_id,
        key=league.key,
        repeats=True,
        season=league.season + 1,
        previous=league,
        starts_at=now + BETWEEN_SEASONS,
    )
    storage.save(season)
    wanted = Q(state__in=[State.ENTERED, State.NEXT_SEASON], player__is_active=True)
    entrants = list(league.entrants.filter(wanted).select_related("player"))
    gone = _drifted_away(league, now)
    staying = [entrant for entrant in entrants if entrant.player_id not in gone]
    Entrant.objects.bulk_create(
        Entrant(competition=season, player=each.player, rating=each.rating) for each in staying
    )
    league.entrants.filter(state=State.NEXT_SEASON).delete()
    notifications.carried_over(
        season,
        entered=[entrant.player for entrant in staying],
        left_out=[entrant.player for entrant in entrants if entrant.player_id in gone],
    )


def _drifted_away(league: Competition, now: datetime) -> set[int]:
    """Those who let most of their matches run out of time, or have not been seen for a month."""
    seats = Seat.objects.filter(match__pairing__competition=league).order_by()
    ran_out = Q(left_by__in=[Ending.NO_SHOW, Ending.TIME])
    missed = Count("pk", filter=ran_out)
    counts = seats.values_list("player").annotate(played=Count("pk"), missed=missed)
    gone = {player_id for player_id, played, missed in counts if 2 * missed > played}

    since = now - UNSEEN_FOR
    seen = Presence.objects.filter(seen_at__gt=since).values("player")
    # A browser without scripts opens no socket, so only its moves show that it has been here.
    moves = Move.objects.filter(
        match=OuterRef("match"), seat=OuterRef("number"), played_at__gt=since
    )
    moved = seats.filter(Exists(moves), ~ran_out).values("player")
    unseen = league.entrants.exclude(player__in=seen).exclude(player__in=moved)
    return gone | set(unseen.filter(joined_at__lt=since).values_list("player", flat=True))
