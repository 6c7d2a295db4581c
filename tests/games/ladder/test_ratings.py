from games.ladder import elo
from games.ladder.models import Rating, RatingChange
from games.matches import services
from tests import factories
from tests.factories import ANSWERER_SQUARE, FULL_BOARD, OPENER_LINE, SLOW


def points(player, ladder="okiya-live"):
    return Rating.objects.get(player=player, ladder=ladder).points


def test_a_result_is_a_stored_row_for_each_player(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    rows = match.rating_changes.order_by("-change")
    assert [(r.rating.player, r.before, r.change) for r in rows] == [
        (maple, 1500, 20),
        (iris, 1500, -20),
    ]
    assert [seat.rating_change for seat in match.seats] == [20, -20]


def test_each_pace_has_its_own_rating(maple, iris):
    factories.match(maple, iris, OPENER_LINE)
    factories.match(maple, iris, ANSWERER_SQUARE, SLOW)
    assert (points(maple), points(maple, "okiya-correspondence")) == (1520, 1480)


def test_a_casual_match_changes_nothing(maple, iris):
    factories.match(maple, iris, OPENER_LINE, rated=False)
    assert not Rating.objects.exists()


def test_changes_come_from_the_ratings_at_the_end(maple, iris):
    match = factories.match(maple, iris)
    factories.rating(maple, 1900)
    match = factories.play(match, OPENER_LINE)
    assert [(seat.rating, seat.rating_change) for seat in match.seats] == [(1900, 2), (1500, -4)]


def test_ten_matches_against_people_establish_a_player(maple, iris):
    factories.match(maple, factories.bot("Tanuki"), FULL_BOARD)
    for _ in range(9):
        factories.match(maple, iris, FULL_BOARD)
    assert maple.ratings.get().provisional
    assert factories.match(maple, iris, OPENER_LINE).seats[0].rating_change == 20
    assert not maple.ratings.get().provisional
    assert factories.match(maple, iris, OPENER_LINE).seats[0].rating_change == 9
    assert points(maple) == elo.START + sum(r.change for r in maple.ratings.get().changes.all())


def test_a_bot_rates_a_newcomer_and_keeps_its_own_rating(maple):
    factories.match(maple, factories.bot("Tanuki"), OPENER_LINE)
    assert [(each.player, each.points) for each in Rating.objects.all()] == [(maple, 1520)]


def test_a_bot_does_not_rate_someone_established_since_the_match_began(maple):
    match = factories.match(maple, factories.bot())
    factories.rating(maple, 1600)
    services.resign(match_id=match.pk, player_id=maple.pk)
    assert points(maple) == 1600
    assert not RatingChange.objects.exists()
