import pytest

from accounts.models import User
from games.ladder.models import RatingChange
from games.matches import services
from okiya_site.common.refusals import Invalid, NotYours, TooLate
from tests import factories
from tests.factories import OPENER_LINE


@pytest.fixture
def match(maple, iris):
    return factories.match(maple, iris, "c4 b3")


def do(service, match, player):
    return service(match_id=match.pk, player_id=player.pk)


def test_resigning_loses_the_whole_match_even_when_ahead(maple, iris):
    match = do(services.resign, factories.match(maple, iris, OPENER_LINE, format="sets"), maple)
    assert [(seat.score, seat.result) for seat in match.seats] == [(1, "loss"), (0, "win")]
    assert (match.ending, match.ended_by) == ("resignation", 0)


@pytest.mark.parametrize("moves", ["", "c4"])
def test_either_player_can_abort_until_both_have_moved(maple, iris, moves):
    for player in maple, iris:
        assert do(services.abort, factories.match(maple, iris, moves), player).status == "aborted"
    assert not RatingChange.objects.exists()


def test_it_is_too_late_to_abort_afterwards(match, maple):
    with pytest.raises(TooLate):
        do(services.abort, match, maple)


def test_a_draw_takes_both(match, maple, iris):
    offered = do(services.offer_draw, match, maple)
    assert (offered.status, offered.version) == ("playing", match.version)
    assert offered.revision > match.revision
    drawn = do(services.offer_draw, match, iris)
    assert (drawn.ending, [seat.result for seat in drawn.seats]) == ("agreement", ["draw", "draw"])


def test_an_offer_outlasts_the_offerers_move_but_not_the_opponents(match, maple):
    do(services.offer_draw, match, maple)
    assert factories.play(match, "c3").seats[0].offers_draw
    assert not factories.play(match, "d1").seats[0].offers_draw


def test_a_declined_offer_cannot_be_repeated_before_moving(match, maple, iris):
    do(services.offer_draw, match, maple)
    assert not do(services.decline_draw, match, iris).seats[0].offers_draw
    with pytest.raises(Invalid, match="after your next move"):
        do(services.offer_draw, match, maple)
    assert do(services.offer_draw, factories.play(match, "c3"), maple).seats[0].offers_draw


def test_someone_who_was_declined_can_still_accept(match, maple, iris):
    do(services.offer_draw, match, maple)
    do(services.decline_draw, match, iris)
    do(services.offer_draw, match, iris)
    assert do(services.offer_draw, match, maple).ending == "agreement"


def test_no_draw_before_both_have_moved_or_with_a_bot(maple, iris):
    for match in factories.match(maple, iris), factories.match(maple, factories.bot(), "c4 b3"):
        with pytest.raises(Invalid):
            do(services.offer_draw, match, maple)


@pytest.mark.parametrize(
    "service", [services.resign, services.abort, services.offer_draw, services.decline_draw]
)
def test_a_spectator_can_do_none_of_it(match, pine, service):
    with pytest.raises(NotYours):
        do(service, match, pine)


def test_a_suspended_players_match_moves_no_rating_before_it_is_called_off(maple, iris):
    match = factories.match(maple, iris, "c4 b3")
    User.objects.filter(pk=maple.pk).update(is_active=False)
    ended = services.resign(match_id=match.pk, player_id=iris.pk)
    assert (ended.rated, match.rating_changes.count()) == (False, 0)
