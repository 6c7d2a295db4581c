"""Saving lines of conditional moves, and what becomes of them as a match goes on."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Notice, User
from games.matches import deadlines, personal, services, storage
from games.matches.audit.matches import faults
from games.matches.conditional import editing, lines
from games.matches.models import ConditionalMoves, Ending, Match
from games.matches.rendering import Display
from games.matches.terms import Terms
from games.rules.game import GAMES
from okiya_site.common.refusals import Invalid, NotYours, TooLate
from tests import factories
from tests.factories import BEST_PLAY, OPENER_LINE, SLOW, fresh, play

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture
def match(maple, iris):
    """Iris is to move, and Maple waits. `OPENER_LINE` goes on b3 c3 d1 c1 a3 c2."""
    return factories.match(maple, iris, "c4", SLOW)


def save(match, player, *some, **how):
    for line in some:
        version = fresh(match).version
        editing.add(
            match_id=match.pk, player_id=player.pk, version=version, line=line.split(), **how
        )


def saved(match, player):
    row = ConditionalMoves.objects.filter(seat__match=match, seat__player=player).first()
    return [" ".join(line) for line in row.lines] if row else []


def record(match):
    assert not list(faults(fresh(match)))
    return " ".join(match.moves.values_list("text", flat=True))


def told(player):
    return [str(notice) for notice in player.notices.order_by("pk")]


def test_a_reply_is_played_with_the_move_that_it_answers(match, maple, iris):
    save(match, maple, "b3 c3")
    after = services.play(match_id=match.pk, player_id=iris.pk, version=match.version, move="B3")
    assert record(match) == "c4 B3 c3"
    assert (after.waiting_for, after.revision) == (iris, match.revision + 1)
    assert told(maple) == ["iris played b3, and your plan replied c3"]
    assert told(iris) == ["Your turn against maple"]
    assert iris.notices.get().deadline == after.deadline


def test_what_still_fits_is_kept_and_the_rest_is_dropped(match, maple):
    save(match, maple, "b3 c3 d1 c1", "b3 c3 a2 d2", "d4 a1")
    play(match, "b3")
    assert saved(match, maple) == ["a2 d2", "d1 c1"]
    play(match, "b1")
    assert (record(match), saved(match, maple)) == ("c4 b3 c3 b1", [])
    assert told(maple)[-1] == "Your turn against iris"


def test_the_board_says_that_no_line_fitted_until_the_next_move(match, maple, iris):
    def is_told(player):
        return (
            "You had planned no reply to their last move"
            in Display(fresh(match), player.pk).render()
        )

    save(match, maple, "b3 c3", "d4 a1")
    play(match, "b3 d1")  # a line that was played to its end has not missed
    assert not is_told(maple)

    match = factories.match(maple, iris, "c4", SLOW)
    save(match, maple, "d4 a1")
    play(match, "b3")
    assert (is_told(maple), is_told(iris)) == (True, False)
    play(match, "c3 d1")
    assert not is_told(maple)
    assert not ConditionalMoves.objects.filter(seat__match=match).exists()


def test_two_players_lines_answer_each_other_to_the_end(match, maple, iris):
    save(match, maple, "b3 c3 d1 c1 a3 c2")
    save(match, iris, "b3 c3 d1 c1 a3")
    assert record(match) == "c4"  # a player's own first move is never made for them
    match = play(match, "b3")
    assert (record(match), match.ending) == (OPENER_LINE, Ending.PLAYED_OUT)
    assert [seat.rating_change > 0 for seat in match.seats] == [True, False]
    assert told(maple) == [
        "iris played b3, d1, a3, and your plan replied c3, c1, c2",
        "You won your match against iris",
    ]
    assert told(iris) == [
        "maple played c3, c1, and your plan replied d1, a3",
        "You lost your match against maple",
    ]


def test_a_bots_move_is_answered_and_the_bot_is_asked_again(maple, monkeypatch):
    asked = []
    monkeypatch.setattr("games.matches.bots.ask", lambda match: asked.append(match.version))
    match = factories.match(maple, factories.bot(), "c4", SLOW, rated=False)
    save(match, maple, "b3 c3 d1 c1")
    services.play_for_bot(match_id=match.pk, version=match.version, moves=["b3"])
    assert (record(match), asked) == ("c4 b3 c3", [1, 3])

    services.take_back(match_id=match.pk, player_id=maple.pk)
    assert record(match) == "c4 b3"
    assert not ConditionalMoves.objects.exists()


def test_a_reply_can_be_a_first_move(maple, iris):
    match = factories.match(maple, iris, "", SLOW)
    save(match, iris, "c4 b3")
    assert play(match, "c4").under_way


def test_a_line_ends_with_its_game_and_deals_nothing(maple, iris, monkeypatch):
    match = factories.match(maple, iris, "c4 b3 c3 d1 c1", SLOW, format="pair")
    with monkeypatch.context() as patch:
        patch.delattr(services.moves, "chance")
        for beyond in "a1", factories.DEAL:
            with pytest.raises(Invalid, match="after the end of the game"):
                save(match, maple, f"a3 c2 {beyond} a2")
        save(match, maple, "a3 c2")
    match = play(match, "a3")
    assert record(match).startswith(OPENER_LINE)
    assert (match.steps, match.waiting_for, saved(match, maple)) == (8, iris, [])


def test_a_reply_declines_a_draw_as_any_move_does_and_says_so(maple, iris):
    match = factories.match(maple, iris, "c4 b3 c3", SLOW)
    save(match, maple, "d1 c1")
    services.offer_draw(match_id=match.pk, player_id=iris.pk)
    offerer = play(match, "d1").seats[1]
    assert (offerer.offers_draw, offerer.draw_declined) == (False, True)
    assert told(maple) == [
        "iris played d1, and your plan replied c1, which declined their offer of a draw"
    ]


def test_replies_are_played_on_vacation_and_leave_the_right_clock_running(match, maple, iris, time):
    save(match, maple, "b3 c3")
    deadlines.start_vacation(player=maple, days=5)
    time.passes(timedelta(days=1))
    after = play(match, "b3")
    assert (after.stopped, after.deadline) == (False, match.deadline + timedelta(days=1))
    assert play(match, "d1").stopped


def test_nothing_is_played_for_a_suspended_player(match, maple):
    save(match, maple, "b3 c3")
    User.objects.filter(pk=maple.pk).update(is_active=False)
    assert record(play(match, "b3")) == "c4 b3"


def test_the_end_of_the_match_drops_the_lines(match, maple, iris):
    save(match, maple, "b3 c3")
    services.resign(match_id=match.pk, player_id=iris.pk)
    assert saved(match, maple) == []
    with pytest.raises(TooLate):
        save(match, maple, "b3 c3")


def test_a_different_reply_replaces_only_when_asked(match, maple):
    save(match, maple, "b3 c3 d1 c1", "b3 c3 a2 d2", "d4 a1")
    with pytest.raises(TooLate, match="different reply"):
        save(match, maple, "b3 d3")
    assert len(saved(match, maple)) == 3
    save(match, maple, "b3 d3", replace=True)
    assert saved(match, maple) == ["b3 d3", "d4 a1"]


def test_a_line_that_repeats_or_continues_another_is_one_line(match, maple):
    save(match, maple, "b3 c3", "B3 C3 d1 c1", "b3 c3", "b3 c3 d1 c1")
    assert saved(match, maple) == ["b3 c3 d1 c1"]


def test_on_ones_own_turn_lines_may_start_differently(match, iris):
    save(match, iris, "b3 c3 d1", "d4 a1 b4")
    play(match, "d4")
    assert saved(match, iris) == ["a1 b4"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("", "must end with your reply"),
        ("b3", "must end with your reply"),
        ("b3 c3 d1", "must end with your reply"),
        ("b3 b3", "already taken"),
        ("a1 b3", "shows neither"),
        ("b3 z9", "not a cell"),
        ("b3 " * 18, "at most 16 moves"),
    ],
)
def test_a_bad_line_is_refused_and_loses_nothing(match, maple, line, reason):
    save(match, maple, "d4 a1")
    with pytest.raises(Invalid, match=reason):
        save(match, maple, line)
    assert saved(match, maple) == ["d4 a1"]


def test_the_number_of_lines_is_limited(maple, iris):
    match, game = factories.match(maple, iris, "", SLOW), GAMES["okiya"]

    def extended(line):
        state = lines.play_through(game, match.load(), line)[1]
        for move in game.legal_moves(state):
            yield [*line, move, game.legal_moves(game.play(state, move))[0]]

    many = [" ".join(line) for start in extended([]) for line in extended(start)]
    save(match, iris, *many[: lines.MAX_LINES])
    with pytest.raises(Invalid, match="at most 30 plans"):
        save(match, iris, many[lines.MAX_LINES])
    assert len(saved(match, iris)) == lines.MAX_LINES


def test_a_line_from_an_earlier_position_is_refused(match, maple):
    play(match, "b3 c3")
    with pytest.raises(TooLate, match="board had changed"):
        editing.add(match_id=match.pk, player_id=maple.pk, version=match.version, line=["d1", "c1"])


def test_only_players_of_a_correspondence_match_of_okiya_may_save(match, maple, iris, pine):
    with pytest.raises(NotYours):
        save(match, pine, "b3 c3")
    iki = Terms("iki", GAMES["iki"].clean_options({}), SLOW, False)
    for other in (
        factories.match(maple, iris, "c4"),
        services.start(terms=iki, players=[maple, iris]),
    ):
        with pytest.raises(Invalid, match="cannot be planned"):
            save(other, maple, "b3 c3")


def test_saving_leaves_no_trace_for_the_opponent(match, maple, iris):
    def traces():
        exported = [list(part) for part in personal.export(iris).values()]
        return list(Match.objects.values()), exported, list(Notice.objects.values())

    before = traces()
    save(match, maple, "b3 c3")
    assert traces() == before


def test_a_player_gets_their_lines_in_the_download_and_deleting_erases_them(match, maple):
    save(match, maple, "b3 c3 d1 c1")
    play(match, "b3")
    [exported] = personal.export(maple)["conditional_moves"]
    assert exported == {"match": match.pk, "lines": [["d1", "c1"]], "played": [3], "missed": False}
    personal.erase(maple)
    assert not ConditionalMoves.objects.exists()


def test_what_was_played_is_remembered_until_the_player_moves(match, maple):
    def played():
        return editing.saved_by(storage.settled(match.pk).seats[0]).played

    save(match, maple, "b3 c3")
    play(match, "b3 d1")
    assert played() == [3]
    play(match, "c1")
    assert played() == []


def test_a_live_match_never_looks_for_lines(maple, iris):
    with CaptureQueriesContext(connection) as queries:
        factories.match(maple, iris, OPENER_LINE)
    assert queries
    assert not [query for query in queries if "conditional" in query["sql"]]


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_saved_each_position_has_one_reply_and_it_is_the_latest(seed):
    game, chance, kept = GAMES["okiya"], Random(seed), []
    with factories.loaded_dice():
        start = game.set_up(2, game.clean_options({}), services.moves.chance)
    start = game.play(start, BEST_PLAY[:2])
    for _ in range(60):
        line, state = [], start
        for _ in range(chance.choice([2, 4])):
            line.append(chance.choice(game.legal_moves(state)[:3]))
            state = game.play(state, line[-1])
        kept = lines.with_line(kept, line)
        for length in range(1, len(line), 2):
            assert {rest[0] for rest in lines.after(kept, line[:length])} == {line[length]}
