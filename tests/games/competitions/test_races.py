"""Real threads, on their own connections, at one competition."""

from functools import partial

import pytest

from games.competitions import arenas
from games.competitions.tasks import sweep_competitions
from games.matches import outages
from games.matches.models import Match, Seat
from tests.games.competitions import hosting
from tests.games.competitions.hosting import decide, faults, fresh, people, running
from tests.games.matches.test_races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def beat_and_sweep():
    outages.beat()
    sweep_competitions()


def test_a_league_that_is_started_twice_at_once_has_each_match_once():
    league = hosting.organise("league", people(5), starts_at=hosting.soon())
    start = partial(hosting.start, league)
    at_once(start, start, beat_and_sweep, beat_and_sweep)
    assert Match.objects.count() == league.pairings.exclude(match=None).count() == 10
    assert not faults()


def test_two_sweeps_pair_nobody_twice():
    field = people(6)
    arena = hosting.started("arena", field)
    at_once(*[partial(arenas.pair, arena)] * 3)
    assert sorted(Seat.objects.values_list("player", flat=True)) == [each.pk for each in field]


def test_matches_that_end_during_sweeps_are_all_scored_and_one_season_follows():
    field = people(4)
    league = hosting.started("league", field, repeats=True)
    endings = [partial(decide, match, field) for match in running(league)]
    at_once(*endings, beat_and_sweep, beat_and_sweep)
    at_once(beat_and_sweep, beat_and_sweep)
    assert hosting.table(league) == list(zip(field, [3, 2, 1, 0], strict=True))
    assert fresh(league).next.entrants.count() == 4
    assert not faults()
