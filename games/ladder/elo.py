"""Elo, from plain ranks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

START = 1500
PROVISIONAL_MATCHES = 10  # rated matches against people
K_PROVISIONAL, K_ESTABLISHED = 40, 20
BOTS_LIFT_TO = 1600


@dataclass(frozen=True)
class Entrant:
    points: int
    rank: int
    provisional: bool = False
    is_bot: bool = False


def expected_score(points: int, against: int) -> float:
    return 1 / (1 + 10 ** ((against - points) / 400))


def changes(
    entrants: Sequence[Entrant], left_out: Collection[tuple[int, int]] = ()
) -> list[int | None]:
    """Each entrant's change in points, or None if no result counts for them.

    `left_out` has the pairs of entrants, by their indexes, whose result counts for neither. The
    other results weigh as much as they would have anyway.
    """
    return [_change(entrants, index, left_out) for index in range(len(entrants))]


def _change(
    entrants: Sequence[Entrant], own: int, left_out: Collection[tuple[int, int]]
) -> int | None:
    entrant = entrants[own]
    # Bots give a newcomer a first rating, but cannot be farmed for a place on the ladder.
    opponents = {
        index: other
        for index, other in enumerate(entrants)
        if index != own and (entrant.provisional or not other.is_bot)
    }
    counted = [each for n, each in opponents.items() if {(own, n), (n, own)}.isdisjoint(left_out)]
    if entrant.is_bot or not counted:
        return None
    k = (K_PROVISIONAL if entrant.provisional else K_ESTABLISHED) / len(opponents)
    from_everyone = round(k * _surprise(entrant, counted))
    from_people = round(k * _surprise(entrant, [each for each in counted if not each.is_bot]))
    return min(from_everyone, max(from_people, BOTS_LIFT_TO - entrant.points))


def _surprise(entrant: Entrant, opponents: Sequence[Entrant]) -> float:
    return sum(
        _score(entrant.rank, other.rank) - expected_score(entrant.points, other.points)
        for other in opponents
    )


def _score(rank: int, against: int) -> float:
    return 0.5 if rank == against else float(rank < against)
