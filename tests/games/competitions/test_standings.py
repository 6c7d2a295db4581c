import json
import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from gacrux import berger
from hypothesis import given, settings
from hypothesis import strategies as st

from games.competitions import schedules
from games.competitions.standings import Result, points_for, ranks_of, standings

seeded = settings(derandomize=True, deadline=None, database=None)
WIN, DRAW, LOSS = (1, 2), (1, 1), (2, 1)


def duel(one, other, ranks):
    return Result((one, other), ranks, points_for(ranks, at_tables=False), (0, 0))


def at_table(players, ranks, scores):
    return Result(players, ranks, points_for(ranks, at_tables=True), scores)


@pytest.mark.parametrize(
    ("ranks", "at_tables", "points"),
    [
        (WIN, False, [1, 0]),
        (DRAW, False, [0.5, 0.5]),
        ((2, 4, 1, 3), True, [6, 1, 10, 3]),
        ((3, 1, 2), True, [1, 9, 5]),
        ((2, 1), True, [2, 8]),
        ((1, 2, 2, 4), True, [10, 4.5, 4.5, 1]),
    ],
)
def test_points(ranks, at_tables, points):
    assert points_for(ranks, at_tables=at_tables) == points


@seeded
@given(st.lists(st.integers(1, 4), min_size=2, max_size=4))
def test_a_table_gives_out_five_points_a_seat_whatever_the_ties(places):
    assert sum(points_for(ranks_of(places), at_tables=True)) == pytest.approx(5 * len(places))


def test_the_direct_result_parts_those_who_are_level_on_sonneborn_berger():
    chance = Random(1)
    while True:
        results = [
            duel(*pair, chance.choice([WIN, DRAW, LOSS])) for pair in combinations(range(6), 2)
        ]
        first, second, third, *_ = standings(range(6), results, at_tables=False)
        level = (first.points, first.tie_break) == (second.points, second.tie_break)
        direct = next(r for r in results if set(r.players) == {first.player, second.player})
        if level and third.points < first.points and direct.ranks != DRAW:
            break
    assert (first.rank, second.rank) == (1, 2)
    assert direct.ranks[direct.players.index(first.player)] == 1


def test_those_whom_nothing_parts_share_a_rank_and_the_withdrawn_come_last():
    circle = [duel(1, 2, WIN), duel(2, 3, WIN), duel(3, 1, WIN)]
    assert [each.rank for each in standings([1, 2, 3], circle, at_tables=False)] == [1, 1, 1]
    found = standings([1, 2, 3], circle[:1], at_tables=False, withdrawn={1})
    assert [(each.player, each.points) for each in found][-1] == (1, 1)


def report_file(size, rounds):
    """A round robin in FIDE's tournament report format, whose columns are fixed."""
    lines = ["012 League", "092 Individual: Round Robin", f"XXR {len(rounds)}"]
    for player in range(1, size + 1):
        games, total = "", 0
        for results in rounds:
            result = next((each for each in results if player in each.players), None)
            if not result:
                games += "  0000 - Z"
                continue
            seat = result.players.index(player)
            total += result.points[seat]
            games += (
                f"  {result.players[1 - seat]:4} {'wb'[seat]} {'0=1'[int(2 * result.points[seat])]}"
            )
        lines.append(
            f"001 {player:4}      {f'Player {player}':33} 1500{'':28}{total:4.1f} {player:4}{games}"
        )
    return "\n".join(lines) + "\n"


JUDGE = """
import sys
from gacrux.tiebreakchecker import tiebreakchecker
for path in sys.argv[1:]:
    sys.argv = ["judge", "-i", path, "-o", f"{path}.json", "-p", "-t", "PTS", "SB", "DE"]
    tiebreakchecker().common_main()
"""


def test_points_tie_breaks_and_ranks_agree_with_fides_checker(tmp_path):
    chance, ours = Random(7), {}
    for number in range(120):
        size = 3 + number % 6
        # Few kinds of result make for many ties.
        kinds = chance.choice([[WIN, LOSS], [WIN, DRAW, LOSS], [WIN, DRAW, DRAW, DRAW, LOSS]])
        rounds = [
            [
                duel(*b.values(), chance.choice(kinds))
                for b in boards.values()
                if max(b.values()) <= size
            ]
            for boards in berger.bergertables(size)["pairing"].values()
        ]
        path = tmp_path / f"{number}.trf"
        path.write_text(report_file(size, rounds))
        results = [result for round_ in rounds for result in round_]
        ours[path] = standings(range(1, size + 1), results, at_tables=False)
    subprocess.run([sys.executable, "-c", JUDGE, *ours], check=True)

    for path, found in ours.items():
        judged = json.loads(path.with_suffix(".trf.json").read_text())["tiebreakResult"]
        theirs = {
            each["cid"]: (each["rank"], *map(float, each["tiebreakScore"][:2]))
            for each in judged["competitors"]
        }
        assert {s.player: (s.rank, s.points, s.tie_break) for s in found} == theirs, path.name


@seeded
@given(st.integers(3, 8), st.randoms(use_true_random=False))
def test_tables_are_ranked_by_points_then_places_then_share_of_the_best_score(size, chance):
    results = []
    for players in schedules.tables(range(size)):
        scores = chance.sample(range(60, 66), len(players))
        results.append(at_table(players, ranks_of([-score for score in scores]), scores))

    def by_hand(player):
        own = [(r, r.players.index(player)) for r in results if player in r.players]
        places = [r.ranks[seat] for r, seat in own]
        prizes = {1: 9, 2: 5, 3: 1} if size == 3 else {1: 10, 2: 6, 3: 3, 4: 1}
        share = sum(Fraction(r.scores[seat], max(r.scores)) for r, seat in own)
        return (
            sum(map(prizes.get, places)),
            places.count(1),
            places.count(2),
            places.count(3),
            share,
        )

    for standing in standings(range(size), results, at_tables=True):
        own = by_hand(standing.player)
        assert (standing.points, standing.tie_break) == own[:2]
        assert standing.rank == 1 + sum(by_hand(other) > own for other in range(size))
