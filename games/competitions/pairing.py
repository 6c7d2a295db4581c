"""Who plays whom next in an arena. This is plain Python, and players are their ids."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations

# For this many seconds a player waits for something better than their last opponent or, in a game
# for more, than a table of two.
PATIENCE = 30
# The time that a matching takes grows with the cube of the number of players. A crowd is matched
# again every second for minutes on end, so it goes in smaller batches.
ALL_AT_ONCE, AT_A_TIME = 32, 16

# What a pair costs, in rating points. A matching with the most pairs wins whatever it costs.
A_PLACE_APART, A_MEETING = 100, 1_000
A_PLACE_IN_THE_QUEUE = 10_000_000  # above all else, so that the odd one out is the latest to come

Table = tuple[int, ...]  # the first seat begins


@dataclass(frozen=True)
class Waiting:
    player: int
    rank: int
    rating: int
    waited: float  # seconds
    last_opponents: Collection[int] = ()
    meetings: Counter[int] = field(default_factory=Counter)  # with each opponent
    openings: int = 0  # how much more often they have had the first seat than another
    shunned: Collection[int] = ()  # whoever has blocked them, or they have blocked


def pairs(waiting: Sequence[Waiting], *, active: int) -> list[Table]:
    """Pair as many as possible, each with someone near in standing and then in rating.

    `active` counts everyone who is waiting or playing. If more wait than are paired at a time,
    whoever has waited longest is among those paired, and the rest are left for the next call.
    """
    # It takes a fifth of a second to import, which a site without an arena need never spend.
    import networkx

    queue = sorted(_next_batch(waiting), key=lambda each: -each.waited)
    graph = networkx.Graph()
    for (i, one), (j, other) in combinations(enumerate(queue), 2):
        if may_pair(one, other, active=active):
            graph.add_edge(i, j, weight=_distance(one, other) + (i + j) * A_PLACE_IN_THE_QUEUE)
    matching = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [_seated([queue[i], queue[j]]) for i, j in matching]


def may_pair(one: Waiting, other: Waiting, *, active: int) -> bool:
    if other.player in one.shunned:
        return False
    just_met = other.player in one.last_opponents or one.player in other.last_opponents
    return not just_met or _may_settle([one, other], active)


def tables(waiting: Sequence[Waiting], *, active: int) -> list[Table]:
    """Seat threes and fours, each round whoever has waited longest. Two are a last resort."""
    queue = sorted(_next_batch(waiting), key=lambda each: -each.waited)
    seated = []
    while len(queue) > 1:
        # Five, six and nine all leave fewer without a table if the next one is for three.
        size = 3 if len(queue) in (5, 6, 9) else 4
        table = [first := queue.pop(0)]
        for other in sorted(queue, key=lambda each: _distance(first, each)):
            if len(table) < size and not any(other.player in each.shunned for each in table):
                table.append(other)
        if len(table) > 2 or (len(table) == 2 and _may_settle(table, active)):
            seated.append(_seated(table))
            queue = [each for each in queue if each not in table]
    return seated


def _may_settle(players: Sequence[Waiting], active: int) -> bool:
    return active <= len(players) or all(each.waited >= PATIENCE for each in players)


def _next_batch(waiting: Sequence[Waiting]) -> Sequence[Waiting]:
    if len(waiting) <= ALL_AT_ONCE:
        return waiting
    first = max(waiting, key=lambda each: each.waited)
    return sorted(waiting, key=lambda each: (each is not first, _distance(first, each)))[:AT_A_TIME]


def _distance(one: Waiting, other: Waiting) -> int:
    return (
        abs(one.rank - other.rank) * A_PLACE_APART
        + abs(one.rating - other.rating)
        + one.meetings[other.player] * A_MEETING
    )


def _seated(players: Sequence[Waiting]) -> Table:
    return tuple(each.player for each in sorted(players, key=lambda each: each.openings))
