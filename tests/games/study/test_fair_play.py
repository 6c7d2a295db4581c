from itertools import permutations, product
from random import Random

import pytest

from games.matches import services
from games.matches.models import Match
from games.rules.okiya import solver
from games.rules.okiya.game import fingerprint
from games.rules.okiya.position import Position, deal_text, parse_deal, shuffled_deal
from games.rules.okiya.symmetry import SYMMETRIES, canonical, disguised
from games.study.guard import check_free
from games.study.practice import services as practice
from games.study.puzzles.models import Attempt, Puzzle
from games.study.quiz import services as quiz
from games.study.quiz.sources.tactics import Tactics
from games.study.review.tasks import sweep_reviews
from okiya_site.common.refusals import NotYours
from tests import factories

DEAL = parse_deal(factories.DEAL)


def disguises(deal):
    rows, views = [deal[first : first + 4] for first in (0, 4, 8, 12)], []
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        views += [sum(rows, ()), sum(rows[::-1], ())]
    names = list(permutations(range(4)))
    for view, plants, symbols in product(views, names, names):
        yield tuple(4 * plants[tile // 4] + symbols[tile % 4] for tile in view)
        yield tuple(4 * plants[tile % 4] + symbols[tile // 4] for tile in view)


def test_all_9216_disguises_are_one_deal_and_no_other_is():
    same = set(disguises(DEAL))
    assert len(same) == 9216
    assert {disguised(DEAL, number) for number in range(SYMMETRIES)} == same
    assert {canonical(deal) for deal in same} == {min(same)}
    chance = Random(1)
    assert min(same) not in {canonical(shuffled_deal(chance)) for _ in range(200)}
    one, other = solver.solve(Position(DEAL)), solver.solve(Position(min(same)))
    assert (one.winner, one.tiles_left) == (other.winner, other.tiles_left)


@pytest.mark.parametrize("against_a_bot", [False, True])
def test_a_game_that_counts_is_refused_in_disguise_until_it_ends(maple, iris, pine, against_a_bot):
    opponent = factories.bot() if against_a_bot else iris
    match = factories.match(maple, opponent, "c4 b3", rated=against_a_bot)
    hidden = Position(max(disguises(DEAL)))
    with pytest.raises(NotYours):
        check_free(hidden)
    with pytest.raises(NotYours):
        practice.play_on(player=pine, position=hidden, bot=factories.bot("Tengu"))
    services.resign(match_id=match.pk, player_id=maple.pk)
    assert practice.play_on(player=pine, position=hidden, bot=factories.bot("Tengu"))


def test_hints_stop_while_a_match_that_counts_has_the_same_deal(maple, iris, pine):
    casual = factories.match(pine, factories.bot(), rated=False)
    assert practice.hint(match=casual, player_id=pine.pk).cell
    factories.match(maple, iris)
    with pytest.raises(NotYours):
        practice.hint(match=casual, player_id=pine.pk)


def test_the_guard_moves_on_with_each_game_of_a_series(maple, iris):
    *moves, last = factories.OPENER_LINE.split()
    match = factories.match(maple, iris, " ".join(moves), format="sets")
    match = services.play(match_id=match.pk, player_id=maple.pk, version=match.version, move=last)
    check_free(Position(DEAL))
    with pytest.raises(NotYours):
        check_free(match.load().current.position)


def test_a_pair_gives_nothing_away_until_its_second_game_is_over(client, maple, iris, pine):
    earlier = factories.match(pine, iris, factories.ANSWERER_SQUARE)
    casual = factories.match(maple, factories.bot(), rated=False)
    *moves, last = factories.OPENER_LINE.split()
    match = factories.match(maple, iris, " ".join(moves), format="pair")
    match = services.play(match_id=match.pk, player_id=maple.pk, version=match.version, move=last)
    sweep_reviews()

    def pages():
        first_games = (
            client.get(each.get_absolute_url(), {"step": 2}) for each in (match, earlier)
        )
        return [page.text for page in first_games]

    own, other = pages()
    assert not [word for word in ('id="review"', "analysis/", "threw away") if word in own]
    assert "threw away" not in other
    for duel in match.load().duels:
        page = client.get("/learn/analysis/", {"position": deal_text(duel.position.deal)})
        assert "being played in a match right now" in page.text
    with pytest.raises(NotYours):
        practice.hint(match=casual, player_id=maple.pk)
    with pytest.raises(NotYours):
        practice.play_on(player=maple, position=Position(DEAL), bot=factories.bot("Tengu"))

    services.resign(match_id=match.pk, player_id=iris.pk)
    sweep_reviews()
    assert all("threw away" in page for page in pages())


def test_a_review_waits_for_a_match_on_the_same_deal(client, maple, iris):
    address = factories.match(maple, iris, factories.ANSWERER_SQUARE).get_absolute_url()
    sweep_reviews()
    running = factories.match(maple, iris)
    page = client.get(address, {"step": 6}).text
    assert "being played in a match right now" in page
    assert not [word for word in ("threw away", "Better", "lead-", "query") if word in page]
    services.resign(match_id=running.pk, player_id=maple.pk)
    assert "threw away" in client.get(address, {"step": 6}).text


def be_playing(position, *players):
    Match.objects.filter(pk=factories.match(*players).pk).update(fingerprint=fingerprint(position))


def test_a_puzzle_waits_for_a_match_on_the_same_deal(as_, maple, iris):
    puzzle = Puzzle.objects.first()
    be_playing(puzzle.start, maple, iris)
    page = as_(maple).post(puzzle.get_absolute_url(), {"give_up": 1}, follow=True).text
    assert "being played in a match right now" in page
    assert not Attempt.objects.exists()


def test_the_quiz_passes_over_a_deal_that_is_being_played(monkeypatch, maple, iris):
    monkeypatch.setattr(Tactics, "keys", lambda _: ["okiya:0", "okiya:1"])
    be_playing(Position.parse(Tactics().pose("okiya:0").position), maple, iris)
    turn = quiz.start(player=maple, topic="okiya").turns.get()
    assert turn.key == "okiya:1"
    quiz.answer(player=maple, turn_id=turn.pk, place=0)
    quiz.go_on(player=maple, turn_id=turn.pk)
    assert maple.quiz_rounds.get().finished
