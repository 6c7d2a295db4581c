"""Who should play whom, from plain facts about those who are waiting."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

FIRST_WINDOW = 100  # rating points either way
WIDENING = 25  # a second


@dataclass(frozen=True)
class Waiter:
    id: int
    points: int
    waited: timedelta
    last_opponents: frozenset[int] = frozenset()

    @property
    def window(self) -> float:
        return FIRST_WINDOW + WIDENING * self.waited.total_seconds()


def groups(
    waiters: Sequence[Waiter],
    seats: int,
    blocked: Collection[frozenset[int]] = (),
    *,
    fewest: int | None = None,
) -> list[list[Waiter]]:
    """Return groups that fill every seat or have at least `fewest`.

    The largest are formed first, and of those the one with the closest ratings.
    """
    left = list(waiters)
    formed: list[list[Waiter]] = []
    while True:
        options = [_group_around(each, left, seats, blocked) for each in left]
        group = min(options, key=lambda each: (-len(each), _spread(each)), default=[])
        if len(group) < (fewest or seats):
            return formed
        formed.append(group)
        left = [each for each in left if each not in group]


def time_with_enough(group: Sequence[Waiter], fewest: int) -> timedelta:
    """Return for how long that many of the group have been waiting. A newcomer adds no delay."""
    return sorted((each.waited for each in group), reverse=True)[fewest - 1]


def _group_around(
    host: Waiter, waiters: Sequence[Waiter], seats: int, blocked: Collection[frozenset[int]]
) -> list[Waiter]:
    def allowed(one: Waiter, other: Waiter) -> bool:
        return one.id != other.id and frozenset((one.id, other.id)) not in blocked

    others = [each for each in waiters if allowed(host, each)]
    fresh = [
        each
        for each in others
        if each.id not in host.last_opponents and host.id not in each.last_opponents
    ]
    group = [host]
    # An immediate repeat only if nobody else is there.
    for each in sorted(
        fresh if len(fresh) >= seats - 1 else others, key=lambda w: _spread([host, w])
    ):
        in_reach = _spread([host, each]) <= max(host.window, each.window)
        if in_reach and all(allowed(each, seated) for seated in group):
            group.append(each)
            if len(group) == seats:
                break
    return group


def _spread(group: Sequence[Waiter]) -> int:
    return max(each.points for each in group) - min(each.points for each in group)
