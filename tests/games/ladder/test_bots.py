"""What can be won from bots."""

from datetime import timedelta

import pytest

from games.ladder.ladders import DEFAULT_LADDER
from games.ladder.services import Stakes, stakes
from games.matches import clocks, services
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms
from okiya_site.common.refusals import TooLate
from tests import factories
from tests.factories import ANSWERER_SQUARE, FULL_BOARD, LIVE, OPENER_LINE, SLOW, fresh
from tests.games.matches.test_stand_ins import until
from tests.okiya_site.test_audit import audit

pytestmark = pytest.mark.usefixtures("time")
REMARK = "Beating bots cannot take your rating above 1600."


def test_eight_wins_against_the_best_bot_end_at_1600(maple):
    played = [factories.match(maple, factories.bot("Tengu"), OPENER_LINE) for _ in range(8)]
    assert [match.seats[0].rating_change for match in played] == [39, 39, 22, 0, 0, 0, 0, 0]
    assert maple.ratings.get().points == 1600
    assert [REMARK in Display(m, maple.pk).render() for m in played[:4]] == [0, 0, 1, 1]
    assert audit().endswith("Faults: 0.\n")


@pytest.mark.parametrize(
    ("points", "at_stake"), [(1590, Stakes(10, 9, -11)), (1700, Stakes(0, 0, -17))]
)
def test_the_stakes_know_the_ceiling(maple, points, at_stake):
    rating, kitsune = factories.rating(maple, points, against_people=2), factories.bot("Kitsune")
    assert stakes(maple, [kitsune], DEFAULT_LADDER) == at_stake
    assert REMARK in Display(factories.match(maple, kitsune), maple.pk).render()
    for result, moves in ("win", OPENER_LINE), ("draw", FULL_BOARD), ("loss", ANSWERER_SQUARE):
        rating.save()
        paid = factories.match(maple, kitsune, moves).seats[0].rating_change
        assert paid == getattr(at_stake, result)


@pytest.mark.parametrize("game", ["okiya", "iki"])
def test_a_rated_match_against_bots_cannot_be_aborted(api, maple, game):
    opponents = ["Tengu"] if game == "okiya" else ["Kozo", "Banto"]
    for rated, status in (False, 200), (True, 409):
        asked = {"game": game, "opponents": opponents, "rated": rated, "clock": {"days": 3}}
        match_id = api(maple).post("/challenges", asked, status=201)["match"]
        api(maple).post(f"/matches/{match_id}/abort", status=status)
    assert api(maple).get(f"/matches/{match_id}")["status"] == "playing"


def test_its_page_offers_to_resign_and_says_so(maple):
    match = factories.match(maple, factories.bot())
    page = Display(match, maple.pk).render()
    assert ('id="abort"' in page, 'id="ask-resign"' in page) == (False, True)
    assert ("even before you move" in page, REMARK in page) == (True, False)
    with pytest.raises(TooLate, match="Play on, or resign"):
        services.abort(match_id=match.pk, player_id=maple.pk)
    casual = Display(factories.match(maple, factories.bot(), rated=False), maple.pk).render()
    assert ('id="abort"' in casual, "even before you move" in casual) == (True, False)


@pytest.mark.parametrize(
    ("clock", "wait"), [(LIVE, clocks.FIRST_MOVE_AGAINST_BOTS), (SLOW, timedelta(days=3))]
)
def test_walking_away_from_the_deal_loses_unless_it_is_casual(maple, time, clock, wait):
    tanuki = factories.bot("Tanuki")
    rated, casual = (factories.match(maple, tanuki, "", clock, rated=r) for r in (True, False))
    time.passes(wait + timedelta(seconds=1))
    sweep_matches()
    assert (fresh(rated).ending, fresh(rated).seats[0].rating_change) == ("time", -20)
    assert fresh(casual).status == "aborted"
    assert audit().endswith("Faults: 0.\n")


@pytest.mark.parametrize("clock", [LIVE, SLOW])
def test_walking_away_from_a_table_of_bots_loses_too(maple, time, clock):
    players = [maple, factories.bot("Tedai"), factories.bot("Tedai")]
    match = services.start(terms=Terms("iki", {}, clock, rated=True), players=players)
    while match.is_playing:
        until(match, lambda m: not m.bot_due_at)
        time.passes(timedelta(days=4))
        sweep_matches()
        match = fresh(match)
    assert (match.seats[0].rank, match.seats[0].rating_change) == (3, -20)
    assert audit().endswith("Faults: 0.\n")
