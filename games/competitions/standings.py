"""Points and tie-breaks. This is plain Python, and players are their ids."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

DUEL_PRIZES = 1, 0
TABLE_PRIZES = {2: (8, 2), 3: (9, 5, 1), 4: (10, 6, 3, 1)}  # five a seat, whatever the table's size

Key = tuple[float, ...]  # points and then each tie-break, the higher the better


@dataclass(frozen=True)
class Result:
    """One match. Each sequence goes by seat."""

    players: Sequence[int]
    ranks: Sequence[int]
    points: Sequence[float]
    scores: Sequence[int]  # in the game itself


@dataclass(frozen=True)
class Standing:
    player: int
    rank: int  # equals share one
    points: float
    tie_break: float  # the first: Sonneborn-Berger, or at tables the number of wins


def points_for(ranks: Sequence[int], *, at_tables: bool) -> list[float]:
    """Return each seat's points. Equals share the prizes of the places that they fill."""
    prizes = TABLE_PRIZES[len(ranks)] if at_tables else DUEL_PRIZES
    return [fmean(prizes[rank - 1 : rank - 1 + ranks.count(rank)]) for rank in ranks]


def ranks_of(keys: Sequence[float]) -> list[int]:
    """Rank the lowest key first, as 1, 2, 2, 4."""
    return [1 + sum(other < key for other in keys) for key in keys]


def standings(
    players: Sequence[int],
    results: Sequence[Result],
    *,
    at_tables: bool,
    withdrawn: Collection[int] = (),
) -> list[Standing]:
    """Rank a division. Equals stay in the order given, and the withdrawn come after the rest."""
    points = dict.fromkeys(players, 0.0)
    for result in results:
        for player, earned in zip(result.players, result.points, strict=True):
            points[player] += earned
    points = {player: _rounded(total) for player, total in points.items()}
    tie_breaks = _table_tie_breaks if at_tables else _duel_tie_breaks
    breaks = tie_breaks(points, results)
    keys = {each: (each not in withdrawn, points[each], *breaks[each]) for each in players}

    ranks: dict[Key, int] = {}
    ordered = sorted(players, key=keys.__getitem__, reverse=True)
    return [
        Standing(player, ranks.setdefault(keys[player], place), points[player], breaks[player][0])
        for place, player in enumerate(ordered, 1)
    ]


def _duel_tie_breaks(points: dict[int, float], results: Sequence[Result]) -> dict[int, Key]:
    """Sonneborn-Berger, and then the results between those who are still level."""
    earned = [
        (result.players[seat], result.players[1 - seat], result.points[seat])
        for result in results
        for seat in (0, 1)
    ]
    berger = dict.fromkeys(points, 0.0)
    for player, opponent, share in earned:
        berger[player] += share * points[opponent]

    keys: dict[int, Key] = {player: (points[player], berger[player]) for player in points}
    # The direct results may part only some of a group. They are then asked again of the rest.
    while True:
        direct = dict.fromkeys(points, 0.0)
        for player, opponent, share in earned:
            if keys[player] == keys[opponent]:
                direct[player] += share
        finer = {player: (*key, direct[player]) for player, key in keys.items()}
        if len(set(finer.values())) == len(set(keys.values())):
            return {player: key[1:] for player, key in keys.items()}
        keys = finer


def _table_tie_breaks(points: dict[int, float], results: Sequence[Result]) -> dict[int, Key]:
    """Wins, seconds and thirds, and then the mean share of the best score at the table."""
    places, shares = defaultdict(list), defaultdict(list)
    for result in results:
        best = max(result.scores)
        for player, rank, score in zip(result.players, result.ranks, result.scores, strict=True):
            places[player].append(rank)
            shares[player].append(score / best if best > 0 else 0)
    return {
        player: (*map(places[player].count, (1, 2, 3)), _rounded(fmean(shares[player] or [0])))
        for player in points
    }


def _rounded(number: float) -> float:
    """So that equal sums of thirds are equal, in whatever order they were added."""
    return round(number, 6)
