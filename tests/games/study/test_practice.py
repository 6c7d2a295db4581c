import pytest

from games.matches import replay, services
from games.matches.models import Match
from games.matches.tasks import play_bot_turn
from games.pages import results
from games.rules.okiya.position import Position
from games.study.practice import services as practice
from okiya_site.common.refusals import Invalid, NotYours, TooLate
from tests import factories
from tests.factories import DEAL, fresh

pytestmark = pytest.mark.django_db


def play_on(player, position=DEAL):
    bot = factories.bot("Tengu")
    return practice.play_on(player=player, position=Position.parse(position), bot=bot)


def take_back(match, player):
    return services.take_back(match_id=match.pk, player_id=player.pk)


def answered(match):
    play_bot_turn(match.pk, fresh(match).version)
    return fresh(match)


def test_a_visitor_plays_on_from_a_position_as_the_side_to_move(client):
    fields = {"position": f"{DEAL.upper()}  D2", "bot": "Koi", "full_board": "blocked"}
    replies = [client.post("/learn/play-on/", fields) for _ in range(2)]
    match = Match.objects.get()
    assert [reply.url for reply in replies] == [match.get_absolute_url()] * 2
    assert match.waiting_for.is_guest
    assert (match.rated, match.options["full_board"]) == (False, "blocked")
    assert str(match.load().current.position) == f"{DEAL} d2"
    assert replay.state_after(match, match.steps) == match.load()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"position": DEAL, "bot": "Kozo"}, "Choose a position and a bot"),
        ({"position": f"{DEAL} b2", "bot": "Koi"}, "must come from the border"),
        ({"position": f"{DEAL} {factories.OPENER_LINE}", "bot": "Koi"}, "game is over"),
    ],
)
def test_what_cannot_be_played_on_says_why_and_makes_no_guest(client, fields, reason):
    reply = client.post("/learn/play-on/", fields, follow=True)
    assert reason in reply.text
    assert not reply.context["user"].is_authenticated


def test_following_the_hints_beats_the_perfect_bot_and_is_not_counted(maple):
    match = play_on(maple)
    first = practice.hint(match=match, player_id=maple.pk)
    assert first.text.endswith("at d2: it wins in 7 moves.")
    while match.is_playing:
        cell = practice.hint(match=match, player_id=maple.pk).cell
        match = answered(factories.play_each(match, [cell]))
    assert (match.seats[0].result, match.steps) == ("win", 13)
    assert results.tally(maple) == {"wins": 0, "draws": 0, "losses": 0}


def test_a_take_back_undoes_a_move_and_its_answer_but_not_what_was_laid_out(maple):
    start = play_on(maple, f"{DEAL} d2 c1")
    move = start.terms.rules.legal_moves(start.load())[0]
    played = answered(factories.play_each(start, [move]))
    match = take_back(played, maple)
    assert (match.state, match.steps, match.moves.count()) == (start.state, 2, 2)
    assert match.waiting_for == maple
    with pytest.raises(Invalid):
        take_back(match, maple)
    with pytest.raises(TooLate):
        services.play(match_id=match.pk, player_id=maple.pk, version=start.version, move=move)


def test_a_bot_that_was_thinking_does_not_answer_a_move_taken_back(maple):
    played = factories.play_each(play_on(maple), ["d2"])
    take_back(played, maple)
    play_bot_turn(played.pk, played.version)
    assert fresh(played).steps == 0


def test_a_take_back_stops_at_the_deal_and_marks_the_match(maple):
    bot = factories.bot()
    match = factories.match(maple, bot, "c4", rated=False, format="sets")
    assert not match.assisted
    assert take_back(match, maple).assisted
    match = factories.match(maple, bot, factories.OPENER_LINE, rated=False, format="sets")
    with pytest.raises(Invalid):
        take_back(match, maple)


@pytest.mark.parametrize("against_a_bot", [False, True])
def test_a_match_that_counts_has_neither(as_, maple, iris, against_a_bot):
    opponent = factories.bot() if against_a_bot else iris
    match = factories.match(maple, opponent, "c4 b3", rated=against_a_bot)
    assert "Take back" not in as_(maple).get(match.get_absolute_url()).text
    with pytest.raises(NotYours):
        take_back(match, maple)
    with pytest.raises(NotYours):
        practice.hint(match=match, player_id=maple.pk)


def test_a_hint_is_for_the_player_alone(maple, iris):
    with pytest.raises(NotYours):
        practice.hint(match=play_on(maple), player_id=iris.pk)


def test_the_bot_begins_when_the_player_takes_the_other_side(client):
    client.post("/learn/play-on/", {"position": DEAL, "bot": "Koi", "opener": 0, "seat": 1})
    match = answered(Match.objects.get())
    assert (match.steps, match.waiting_for.is_guest) == (1, True)


@pytest.mark.parametrize(
    ("first", "ending"),
    [
        (factories.OPENER_LINE, "That wins the match."),
        (factories.BEST_PLAY, "That makes the match a draw."),
        (factories.ANSWERER_SQUARE, "You would still lose the match."),
        (factories.FULL_BOARD, "this lasts longest."),
    ],
)
def test_a_hint_in_a_pairs_second_game_says_what_it_does_for_the_match(maple, first, ending):
    match = factories.match(maple, factories.bot(), f"{first} d2", rated=False, format="pair")
    text = practice.hint(match=match, player_id=maple.pk).text
    assert "every move loses" in text
    assert text.endswith(ending)
