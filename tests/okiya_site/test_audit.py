from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from games.ladder.models import Rating, RatingChange
from games.lobby import services as lobby
from games.matches import deadlines, services
from games.matches.audit import reading
from games.matches.models import Match, Move, Seat
from games.matches.tasks import sweep_matches
from tests import factories
from tests.factories import FULL_BOARD, OPENER_LINE, SLOW
from tests.games.matches.test_stand_ins import table, until

pytestmark = pytest.mark.usefixtures("time")
SOME_DAY = datetime(2031, 1, 1, tzinfo=UTC)
DELETE = None


def audit(out=None):
    call_command("audit", stdout=(out := out or StringIO()))
    return out.getvalue()


def faults():
    with pytest.raises(CommandError, match=r"Faults: [1-9]") as failure:
        audit(out := StringIO())
    assert failure.value.returncode == 1
    return out.getvalue()


def test_every_way_that_a_match_can_stand_is_clean(maple, iris, pine, time, monkeypatch):
    monkeypatch.setattr(reading, "BATCH", 3)
    factories.match(maple, iris, FULL_BOARD)
    factories.match(maple, iris, OPENER_LINE, format="sets")  # with chance's deal; it times out
    factories.match(maple, iris)  # a no-show
    factories.match(maple, factories.bot(), "c4")
    services.annul(match_id=factories.match(maple, iris, OPENER_LINE).pk)
    services.resign(match_id=factories.match(maple, factories.bot()).pk, player_id=maple.pk)
    helped = factories.match(maple, factories.bot(), "c4 b3", SLOW, rated=False)
    services.take_back(match_id=helped.pk, player_id=maple.pk)
    drawn = factories.match(maple, iris, "c4 b3")
    for player in maple, iris:
        services.offer_draw(match_id=drawn.pk, player_id=player.pk)
    factories.match(pine, iris, "c4 b3", SLOW)
    deadlines.start_vacation(player=pine, days=9)
    for leavers in 0, 1, 3:
        match = until(table(4), lambda m: m.load().month == 2)
        for seat in [match.mover, *match.mover.opponents][:leavers]:
            services.resign(match_id=match.pk, player_id=seat.player_id)
    assert audit() == "Matches: 12. Ratings: 6. Faults: 0.\n"
    time.passes(timedelta(days=4))
    sweep_matches()
    assert audit().endswith("Faults: 0.\n")


def test_a_pair_is_clean_unless_its_second_deal_is_another_garden(maple, iris):
    match = factories.match(maple, iris, f"{OPENER_LINE} {factories.BEST_PLAY}", format="pair")
    assert audit() == "Matches: 1. Ratings: 2. Faults: 0.\n"
    match.moves.filter(seat=None).update(text="0123456789abcdef")
    assert f"Match {match.pk}: move 8 is against the rules" in faults()


def test_a_match_left_unrated_for_a_program_stays_clean_if_the_mark_goes(maple, iris):
    match = factories.match(maple, iris, "c4 b3")
    lobby.declare_program(player=iris)
    services.resign(match_id=match.pk, player_id=iris.pk)
    User.objects.update(is_program=False)
    assert audit() == "Matches: 1. Ratings: 0. Faults: 0.\n"


ENDED = [
    (Move, {"number": 3}, DELETE, "move 3 is missing"),
    (Move, {"number": 7}, DELETE, "it counts 7 moves and has 6"),
    (Move, {"number": 1}, {"number": 0}, "move 0 is one too many"),
    (Move, {"number": 2}, {"seat": 0}, "move 2 is by the wrong seat"),
    (Move, {"number": 2}, {"text": "c4"}, "move 2 is against the rules"),
    (Move, {"number": 7}, DELETE, "its moves do not lead to its stored state"),
    (Match, {}, {"state": {}}, "it cannot be read"),
    (Match, {}, {"setup": []}, "it cannot be read"),
    (Match, {}, {"ended_at": None}, "it is over, but does not say how and when"),
    (Match, {}, {"ending": "time"}, "its position does not fit its ending"),
    (Match, {}, {"deadline": SOME_DAY}, "it is over, but still waits"),
    (Match, {}, {"status": "playing", "deadline": SOME_DAY}, "it is running, but its game waits"),
    (Match, {}, {"rated": False}, "seat 0 has a rating change that it should not"),
    (Match, {}, {"annulled_at": SOME_DAY}, "its rating rows"),
    (Seat, {"number": 0}, DELETE, "its seats are not numbered from 0"),
    (Seat, {"number": 1}, {"score": 5}, "its scores are"),
    (Seat, {"number": 1}, {"rank": 1}, "its result is"),
    (Seat, {"number": 1}, {"result": "win"}, "its result is"),
    (Seat, {"number": 1}, {"rating_change": None}, "seat 1 was not rated"),
    (RatingChange, {"change": 20}, DELETE, "its rating rows"),
    (RatingChange, {"change": 20}, {"change": 40}, "its rating rows"),
]
RUNNING = [
    (Match, {}, {"to_move": 1}, "it waits for seat 1, but seat 0 is to move"),
    (Match, {}, {"waiting_for": None}, "it waits for someone other than its mover"),
    (Match, {}, {"deadline": None, "stopped": True}, "its clock is marked as stopped"),
    (Match, {}, {"clock_started_at": None}, "its mover's clock is not running"),
    (Match, {}, {"bot_due_at": SOME_DAY}, "a bot is to move, but it waits for someone else"),
    (Match, {}, {"bot_due_at": SOME_DAY}, "its bot's turn is put off too long"),
    (Match, {}, {"bot_due_at": SOME_DAY}, "a bot is on the clock"),
    (Seat, {"number": 0}, {"left_by": "time"}, "a bot is to move, and none will be asked"),
    (Seat, {"number": 0}, {"rank": 1}, "its result is"),
]


@pytest.mark.parametrize(
    ("moves", "model", "which", "damage", "fault"),
    [(OPENER_LINE, *case) for case in ENDED] + [("c4 b3", *case) for case in RUNNING],
)
def test_damage_to_a_match_is_named(maple, iris, moves, model, which, damage, fault):
    match = factories.match(maple, iris, moves)
    rows = model.objects.filter(**which)
    rows.delete() if damage is DELETE else rows.update(**damage)
    assert f"Match {match.pk}: {fault}" in faults()


def test_a_rating_that_is_not_the_sum_of_its_rows_is_named(maple, iris):
    factories.match(maple, iris, OPENER_LINE)
    Rating.objects.filter(player=iris).update(points=1500, matches=2)
    whose = f"Rating of player {iris.pk} on okiya-live"
    assert faults().splitlines() == [
        f"{whose}: it is 1500, and its rows come to 1480.",
        f"{whose}: it counts 2 matches, and its rows 1.",
    ]


def test_a_match_that_ends_while_it_is_being_read_is_no_fault(maple, iris):
    match = factories.match(maple, iris, OPENER_LINE.removesuffix(" c2"))
    moves = ["c2"]

    def move_meanwhile(execute, sql, *rest):
        if moves and 'FROM "matches_move"' in sql:
            factories.play(match, moves.pop())
        return execute(sql, *rest)

    with connection.execute_wrapper(move_meanwhile):
        assert audit() == "Matches: 1. Ratings: 2. Faults: 0.\n"
