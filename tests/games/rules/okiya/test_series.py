import pytest

from games.rules.errors import IllegalMove
from games.rules.okiya.position import FullBoard, Position
from games.rules.okiya.series import Duel, Format, Series

OPENER_WINS_9 = Position.parse("b8247aedf93065c1 d4 d3 c4 c2 a4 a2 b4")
OPENER_WINS_5 = Position.parse("1b6ac2f4583de097 d3 a2 b4 a1 c3 c2 a4 d1 c4 a3 d4")
OPENER_LOSES_8 = Position.parse("c8701536edbf492a c4 a2 b2 a4 b1 a1 b3 a3")
OPENER_LOSES_0 = Position.parse("8bea7d134f692c05 a3 b4 c4 a1 d3 b2 d4 c2 a4 c1 d1 c3 a2 d2 b3 b1")
DRAWN = Position.parse("79825ef1063cdab4 a3 d4 c1 d3 a4 a2 b3 a1 c4 b1 d2 d1 c3 c2 b2 b4")


def played(format, *games, opener=0, full_board=FullBoard.DRAW):
    series = Series(format, (Duel(opener, Position(games[0].deal, (), full_board)),))
    for number, game in enumerate(games):
        if number:
            series = series.deal(game.deal)
        for cell in game.moves:
            series = series.play(cell)
    return series


@pytest.mark.parametrize(
    ("format", "games", "scores"),
    [
        (Format.SINGLE, [OPENER_WINS_9], (1, 0)),
        (Format.SINGLE, [OPENER_LOSES_0], (0, 1)),
        (Format.SINGLE, [DRAWN], (0, 0)),
        (Format.SETS, [OPENER_LOSES_0] * 3, (0, 3)),
        (Format.SETS, [DRAWN] + [OPENER_WINS_9] * 5, (2, 3)),
        (Format.POINTS_10, [OPENER_WINS_5, OPENER_WINS_9, OPENER_WINS_5], (10, 9)),
        (Format.POINTS_15, [OPENER_WINS_5] * 5, (15, 10)),
        (Format.POINTS_20, [OPENER_WINS_9] * 5, (27, 18)),
    ],
)
def test_a_match_ends_with_the_game_that_decides_it(format, games, scores):
    series = played(format, *games)  # which could not deal these games if it ended sooner
    assert series.scores == scores
    assert series.is_over
    assert not series.awaits_deal


def test_a_win_with_the_last_tile_is_worth_no_points_but_is_still_a_win():
    series = played(Format.POINTS_10, OPENER_LOSES_0)
    assert series.current.winner == 1
    assert series.scores == (0, 0)
    assert series.awaits_deal


@pytest.mark.parametrize("opener", [0, 1])
@pytest.mark.parametrize(
    ("game", "opens_again"),
    [(OPENER_WINS_9, False), (OPENER_LOSES_8, True), (OPENER_LOSES_0, True), (DRAWN, False)],
)
def test_the_loser_opens_next_or_after_a_draw_the_other_seat(opener, game, opens_again):
    series = played(Format.POINTS_20, game, opener=opener).deal(DRAWN.deal)
    assert (series.current.opener == opener) is opens_again


def test_the_full_board_rule_lasts_all_match():
    assert played(Format.SETS, DRAWN, DRAWN, full_board=FullBoard.BLOCKED).scores == (0, 2)


@pytest.mark.parametrize("game", [Position(DRAWN.deal), OPENER_WINS_9], ids=["playing", "over"])
def test_a_deal_is_refused_when_no_game_is_due(game):
    with pytest.raises(IllegalMove, match=r"^The next game cannot start yet\.$"):
        played(Format.SINGLE, game).deal(DRAWN.deal)
