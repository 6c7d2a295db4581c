"""Quick pairing for a game that seats two to four."""

from datetime import timedelta

import pytest

from accounts import social
from games.lobby import attendance, pairing
from games.lobby.presets import PRESETS
from games.lobby.tasks import sweep_searches
from games.matches.models import Match
from tests import factories

pytestmark = pytest.mark.usefixtures("time")
SECOND = timedelta(seconds=1)


def join(player=None, preset="iki-fast"):
    search = pairing.join(player=player or factories.person(), preset=PRESETS[preset])
    attendance.hold(search.player_id)
    return search


def tables_after(time, seconds):
    time.passes(seconds * SECOND)
    sweep_searches()
    return [len(match.seats) for match in Match.objects.order_by("pk")]


@pytest.mark.parametrize(("preset", "seconds"), [("iki-fast", 10), ("iki-daily", 30)])
@pytest.mark.parametrize("people", [2, 3])
def test_the_wait_runs_from_the_second_arrival_and_a_third_adds_none(time, preset, seconds, people):
    join(preset=preset)
    assert tables_after(time, 40) == []
    join(preset=preset)
    assert tables_after(time, seconds - 1) == []
    if people == 3:
        join(preset=preset)
    assert tables_after(time, 0) == []
    assert tables_after(time, 1) == [people]
    assert Match.objects.get().rated


@pytest.mark.parametrize("preset", ["iki-fast", "iki-hours"])
def test_four_start_at_once_and_a_fifth_waits(time, preset):
    for _ in range(5):
        join(preset=preset)
    assert [len(match.seats) for match in Match.objects.all()] == [4]
    assert tables_after(time, 30) == [4]


def test_a_block_between_any_two_keeps_one_of_them_from_the_table(time, iris, pine):
    social.block(by=pine, player=iris)
    for player in None, iris, None, pine:
        join(player)
    assert tables_after(time, 10) == [3]
    assert len({iris, pine} & {seat.player for seat in Match.objects.get().seats}) == 1


def test_the_page_counts_down_until_too_few_are_left(time, as_, maple, iris):
    page = join(maple).get_absolute_url()
    assert "others have 10 seconds to join" in as_(maple).get(page).text
    other = join(iris)
    time.passes(3 * SECOND)
    shown = as_(maple).get(page).text
    assert "2 players are ready" in shown
    assert 'data-seconds="7"' in shown
    pairing.leave(player=iris, search_id=other.pk)
    assert "players are ready" not in as_(maple).get(page).text
    assert tables_after(time, 10) == []
