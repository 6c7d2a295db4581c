"""What the buttons beside the board offer, and that each acts once."""

import pytest

from games.matches import consumers, services
from games.matches.terms import Terms
from games.rules.game import GAMES
from okiya_site.common.refusals import TooLate
from tests import factories
from tests.factories import OPENER_LINE, SLOW, fresh


def press(match, player, **fields):
    """As a page that shows `match` would."""
    return consumers.perform(match.pk, player.pk, {"version": match.version, **fields})


def test_a_visitor_is_led_to_log_in_and_back(client, as_, maple, iris, pine):
    url = factories.match(maple, iris, "c4", SLOW).get_absolute_url()
    assert f'href="/accounts/login/?next={url}">Log in to move' in client.get(url).text
    watching = as_(pine).get(url).text
    assert "You are watching." in watching
    assert "Log in to move" not in watching


def test_an_annulled_match_shows_neither_its_win_nor_its_points(as_, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    marks = "You win", "+20", "#you"
    assert all(mark in as_(maple).get(match.get_absolute_url()).text for mark in marks)
    services.annul(match_id=match.pk)
    page = as_(maple).get(match.get_absolute_url()).text
    assert "Match annulled" in page
    assert not any(mark in page for mark in marks)


@pytest.mark.parametrize("answer", [{"action": "decline_draw"}, {"move": "d1"}])
def test_a_declined_draw_gets_a_word_until_the_next_move(answer, as_, maple, iris):
    def is_told(player):
        return "offer of a draw was declined" in as_(player).get(match.get_absolute_url()).text

    match = factories.match(maple, iris, "c4 b3 c3")
    press(match, maple, action="offer_draw")
    match = press(match, iris, **answer)
    assert (is_told(maple), is_told(iris)) == (True, False)
    factories.play(match, "c1" if "move" in answer else "d1 c1")
    assert not is_told(maple)


def test_an_offer_sent_twice_stands_and_a_late_acceptance_makes_none(maple, iris):
    match = factories.match(maple, iris, "c4 b3 c3")
    for _ in range(2):
        assert press(match, maple, action="offer_draw").seats[0].offers_draw
    press(match, iris, action="decline_draw")
    with pytest.raises(TooLate, match="no longer open"):
        press(match, iris, action="accept_draw")
    press(match, iris, action="offer_draw")
    assert press(match, maple, action="accept_draw").ending == "agreement"


def test_a_take_back_sent_twice_takes_back_once(maple):
    match = factories.match(maple, factories.bot(), "c4 b3 c3 d1", rated=False)
    press(match, maple, action="take_back")
    with pytest.raises(TooLate):
        press(match, maple, action="take_back")
    assert fresh(match).steps == 2


def test_a_ranking_sent_twice_is_made_once(maple, iris, pine):
    match = services.start(terms=Terms("iki", {}, SLOW, True), players=[maple, iris, pine])
    first, second = "way 1", "way 2"
    for fields, orders, repeats in [
        ({"rank": first}, [first], False),
        ({"rank": second}, [first, second], False),
        ({"action": "keep_orders"}, [first, second], True),
        ({"unrank": first}, [second], True),
        ({"action": "use_orders_once"}, [second], False),
    ]:
        for _ in range(2):
            seat = press(match, maple, **fields).seats[0]
            assert (seat.orders, seat.repeats_orders) == (orders, repeats)


def test_a_ranking_sent_twice_is_not_kept_for_the_next_month(maple, iris, pine):
    rules = GAMES["iki"]
    opened = services.start(terms=Terms("iki", {}, SLOW, True), players=[maple, iris, pine])
    match, way = opened, "way 1"
    while way not in (legal := rules.legal_moves(match.load())):
        match = factories.play_each(match, ["end" if "end" in legal else legal[0]])
    mover = match.mover.player
    press(opened, mover, rank=way)  # other moves since the page was drawn do not matter
    assert match.moves.filter(text=way).exists()
    with pytest.raises(TooLate, match="has already been made"):
        press(match, mover, rank=way)
    assert fresh(match).seat_of(mover.pk).orders == []
