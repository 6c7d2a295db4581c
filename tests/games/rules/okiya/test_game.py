import json
from pathlib import Path
from random import Random

import pytest

from games.rules.okiya.game import Okiya

OKIYA = Okiya()
OPENER_WINS = "b8247aedf93065c1 d4 d3 c4 c2 a4 a2 b4"
OPENER_LOSES = "c8701536edbf492a c4 a2 b2 a4 b1 a1 b3 a3"
DRAWN = "79825ef1063cdab4 a3 d4 c1 d3 a4 a2 b3 a1 c4 b1 d2 d1 c3 c2 b2 b4"


def match(*games, format="single", full_board="draw"):
    stored = [{"opener": opener, "position": position} for opener, position in games]
    return OKIYA.load({"format": format, "full_board": full_board, "games": stored})


def test_the_default_is_a_single_game_in_which_a_full_board_draws():
    assert OKIYA.clean_options({}) == {"format": "single", "full_board": "draw", "deal": "shuffled"}


def test_chance_picks_the_deal_and_who_opens():
    matches = [OKIYA.set_up(2, OKIYA.clean_options({}), Random(seed)) for seed in range(20)]
    assert {OKIYA.to_move(state) for state in matches} == {0, 1}
    assert len({state.current.position.deal for state in matches}) == 20


@pytest.mark.parametrize(
    ("game", "ranks", "next_opener"),
    [
        ((0, OPENER_WINS), (1, 2), 1),
        ((1, OPENER_WINS), (2, 1), 0),
        ((0, OPENER_LOSES), (2, 1), 0),
        ((0, DRAWN), (1, 1), 1),
        ((1, DRAWN), (1, 1), 0),
    ],
)
def test_the_loser_opens_a_rematch_or_after_a_draw_the_other_seat(game, ranks, next_opener):
    last = match(game)
    assert OKIYA.ranks(last) == ranks
    assert OKIYA.to_move(OKIYA.set_up_rematch(last, ranks, Random(1))) == next_opener


def test_a_leader_who_resigns_opens_the_rematch():
    last = match((0, OPENER_WINS), format="sets")
    assert OKIYA.to_move(OKIYA.set_up_rematch(last, (2, 1), Random(1))) == 0


@pytest.mark.parametrize("opener", [0, 1])
def test_aborting_does_not_change_who_opens(opener):
    last = match((opener, DRAWN[:16]))
    assert OKIYA.to_move(OKIYA.set_up_rematch(last, None, Random(1))) == opener


def test_a_rematch_keeps_the_options_and_deals_afresh():
    last = match((0, OPENER_WINS), format="points15", full_board="blocked")
    stored = OKIYA.dump(OKIYA.set_up_rematch(last, (1, 2), Random(1)))
    assert (stored["format"], stored["full_board"]) == ("points15", "blocked")
    [game] = stored["games"]
    assert game["position"] != OPENER_WINS[:16]


def test_a_stored_match_still_replays():
    """Databases hold matches in this form. If this fails, mend the code and not the file."""
    stored = json.loads(Path(__file__).with_name("playthrough.json").read_text())
    state, seats = OKIYA.load(stored["set_up"]), ""
    for move in stored["moves"].split():
        seats += {0: "0", 1: "1", None: " "}[OKIYA.to_move(state)]
        state = OKIYA.play(state, move)
    assert seats == stored["seats"]
    assert OKIYA.dump(state) == stored["end"]
    assert list(OKIYA.scores(state)) == stored["scores"]
    assert list(OKIYA.ranks(state)) == stored["ranks"]
    assert OKIYA.game_number(state) == len(stored["end"]["games"])
