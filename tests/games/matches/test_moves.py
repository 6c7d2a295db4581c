import pytest
from django.db import IntegrityError, transaction
from django.forms import model_to_dict

from games.matches import replay, services
from games.matches.models import Match
from okiya_site.common.refusals import Invalid, NotYours, TooLate
from tests import factories
from tests.factories import ANSWERER_BLOCK, DEAL, FULL_BOARD, OPENER_LINE, fresh


def everything(match):
    match = fresh(match)
    return [model_to_dict(row) for row in [match, *match.seats, *match.moves.all()]]


def test_a_move_is_stored_and_hands_over(maple, iris):
    match = factories.match(maple, iris, "d2")
    assert (match.version, match.waiting_for) == (1, iris)
    assert list(match.moves.values_list("number", "seat", "text")) == [(1, 0, "d2")]


@pytest.mark.parametrize(
    ("who", "version", "move", "refusal", "reason"),
    [
        ("iris", 1, "a1", Invalid, "The tile at a1 shows neither maple nor rain."),
        ("iris", 1, "d2", Invalid, "The tile at d2 is already taken."),
        ("iris", 1, "z9", Invalid, "is not a cell"),
        ("iris", 1, "", Invalid, "“” is not a cell"),
        ("iris", 1, DEAL, Invalid, "is not a cell"),
        ("iris", 0, "c1", TooLate, "The board had changed"),
        ("maple", 1, "c1", NotYours, "It is not your turn."),
        ("pine", 1, "c1", NotYours, "You are not playing"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(
    request, maple, iris, who, version, move, refusal, reason
):
    match = factories.match(maple, iris, "d2")
    before, player = everything(match), request.getfixturevalue(who)
    with pytest.raises(refusal, match=reason):
        services.play(match_id=match.pk, player_id=player.pk, version=version, move=move)
    assert everything(match) == before


def test_a_finished_match_takes_no_more_moves(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    with pytest.raises(TooLate, match="over"):
        services.play(match_id=match.pk, player_id=iris.pk, version=match.version, move="a1")


@pytest.mark.parametrize(
    ("moves", "full_board", "results"),
    [
        (OPENER_LINE, "draw", [(1, "win"), (2, "loss")]),
        (ANSWERER_BLOCK, "draw", [(2, "loss"), (1, "win")]),
        (FULL_BOARD, "draw", [(1, "draw"), (1, "draw")]),
        (FULL_BOARD, "blocked", [(2, "loss"), (1, "win")]),
    ],
)
def test_the_last_move_ends_the_match(maple, iris, moves, full_board, results):
    match = factories.match(maple, iris, moves, full_board=full_board)
    assert (match.status, match.ending) == ("finished", "played_out")
    assert [(seat.rank, seat.result) for seat in match.seats] == results
    assert match.deadline is match.waiting_for is None


def test_the_next_game_is_dealt_at_once_and_the_loser_opens(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE, format="points10")
    assert (match.status, match.waiting_for) == ("playing", iris)
    assert [seat.score for seat in match.seats] == [9, 0]
    assert match.moves.values_list("seat", "text").last() == (None, DEAL)


def test_a_long_match_replays_from_its_set_up_and_moves(maple, iris):
    match = factories.match(maple, iris, f"{OPENER_LINE} {ANSWERER_BLOCK}", format="points15")
    assert [seat.score for seat in match.seats] == [17, 0]
    assert match.status == "finished"
    assert replay.state_after(match, match.steps) == match.load()


def test_chance_deals_and_picks_the_opener(maple, iris):
    matches = [services.start(terms=factories.terms(), players=[maple, iris]) for _ in range(40)]
    assert {match.waiting_for for match in matches} == {maple, iris}
    assert len({match.load().current.position.deal for match in matches}) == 40


def test_the_database_refuses_a_match_that_nothing_would_wake(maple, iris):
    factories.match(maple, iris)
    with pytest.raises(IntegrityError), transaction.atomic():
        Match.objects.update(deadline=None)
