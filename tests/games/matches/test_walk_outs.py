from datetime import timedelta

import pytest

from games.lobby import playban
from games.matches import clocks, outages, services
from games.matches.deadlines import attend
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches
from games.matches.terms import TimeControl
from okiya_site.common.refusals import NotYours, TooLate
from tests import factories
from tests.factories import SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")
SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)


@pytest.fixture
def wait(time):
    def for_seconds(seconds):
        time.passes(seconds * SECOND)
        sweep_matches()

    return for_seconds


def claim(match, player):
    return services.claim_win(match_id=match.pk, player_id=player.pk)


@pytest.mark.parametrize(("base", "allowed"), [(180, 30), (600, 60), (3600, 180)])
def test_the_win_can_be_claimed_after_a_countdown(maple, iris, wait, base, allowed):
    match = factories.match(maple, iris, "c4 b3", TimeControl(base))
    wait(allowed - 1)
    assert "maple has left" in Display(fresh(match), iris.pk).render()
    with pytest.raises(TooLate):
        claim(match, iris)
    wait(1)
    match = claim(match, iris)
    assert (match.ending, [seat.rating_change for seat in match.seats]) == ("walk_out", [-20, 20])


def test_only_an_opponent_can_claim(maple, iris, pine, wait):
    match = factories.match(maple, iris, "c4 b3")
    wait(40)
    for player, refusal in (maple, TooLate), (pine, NotYours):
        with pytest.raises(refusal):
            claim(match, player)


def test_thinking_with_the_page_open_is_not_leaving(maple, iris, wait):
    match = factories.match(maple, iris, "c4 b3")
    for _ in range(20):
        attend(match.pk, maple.pk)
        wait(3)
    assert fresh(match).revision == match.revision


def test_only_the_movers_own_page_counts_as_their_presence(maple, iris, wait):
    match = factories.match(maple, iris, "c4 b3")
    for _ in range(10):
        attend(match.pk, iris.pk)
        attend(match.pk, None)
        wait(3)
    assert claim(match, iris).ending == "walk_out"


def test_coming_back_ends_the_countdown(maple, iris, wait):
    match = factories.match(maple, iris, "c4 b3")
    wait(45)
    assert attend(match.pk, maple.pk) == fresh(match).revision
    with pytest.raises(TooLate):
        claim(match, iris)


def test_a_phone_that_locks_while_its_owner_waits_costs_nothing(maple, iris, wait):
    match = factories.match(maple, iris, "c4 b3")
    for _ in range(40):
        attend(match.pk, maple.pk)
        wait(3)
    factories.play(match, "c3")
    wait(29)
    with pytest.raises(TooLate):
        claim(match, maple)


def test_never_by_correspondence_or_against_a_bot(maple, iris, wait):
    matches = (
        factories.match(maple, iris, "c4 b3", SLOW),
        factories.match(maple, factories.bot(), "c4 b3"),
    )
    wait(100)
    assert [fresh(match).claim_at for match in matches] == [None, None]


def test_an_outage_is_not_absence(maple, iris, wait, time):
    match = factories.match(maple, iris, "c4 b3")
    wait(20)
    time.passes_unserved(600 * MINUTE)
    with pytest.raises(TooLate):
        claim(match, iris)
    outages.beat()
    wait(29)
    with pytest.raises(TooLate):
        claim(match, iris)


def abort(match, player):
    services.abort(match_id=match.pk, player_id=player.pk)


def test_the_third_lapse_earns_a_pause_which_grows_and_is_forgotten(maple, iris, wait):
    abort(factories.match(maple, iris), maple)
    factories.match(maple, iris)
    wait(60)  # a no-show
    assert playban.current(maple.pk) is None

    match = factories.match(maple, iris, "c4 b3")
    wait(30)
    claim(match, iris)
    assert str(playban.current(maple.pk)) == (
        "You aborted, missed or left 3 matches in one day. "
        "You can use quick pairing and the lobby again in 5 minutes."
    )
    assert playban.current(iris.pk) is None
    wait(300)
    assert playban.current(maple.pk) is None

    abort(factories.match(maple, iris), maple)
    assert "10 minutes" in str(playban.current(maple.pk))
    wait(24 * 3600)
    abort(factories.match(maple, iris), maple)
    assert playban.current(maple.pk) is None


def test_giving_up_on_an_absent_opponent_or_a_bot_is_no_lapse_of_ones_own(maple, iris, time):
    match = factories.match(maple, iris, "c4")
    time.passes(clocks.FIRST_MOVE / 2)
    abort(match, maple)
    abort(factories.match(maple, factories.bot(), rated=False), maple)
    assert [p.seats.exclude(lapsed_at=None).count() for p in (maple, iris)] == [0, 1]
