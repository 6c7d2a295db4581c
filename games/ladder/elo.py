"""Elo, from plain ranks."""

from collections.abc import Sequence
from dataclasses import dataclass

START = 1500
PROVISIONAL_MATCHES = 10  # rated matches against people
K_PROVISIONAL, K_ESTABLISHED = 40, 20


@dataclass(frozen=True)
class Entrant:
    points: int
    rank: int
    provisional: bool = False
    is_bot: bool = False


def expected_score(points: int, against: int) -> float:
    return 1 / (1 + 10 ** ((against - points) / 400))


def changes(entrants: Sequence[Entrant]) -> list[int | None]:
    """Each entrant's change in points, or None if no result counts for them."""
    return [
        _change(entrant, [*entrants[:index], *entrants[index + 1 :]])
        for index, entrant in enumerate(entrants)
    ]


def _change(entrant: Entrant, others: Sequence[Entrant]) -> int | None:
    # Bots give a newcomer a first rating, but cannot be farmed for a place on the ladder.
    opponents = [other for other in others if entrant.provisional or not other.is_bot]
    if entrant.is_bot or not opponents:
        return None
    surprise = sum(
        _score(entrant.rank, other.rank) - expected_score(entrant.points, other.points)
        for other in opponents
    )
    k = K_PROVISIONAL if entrant.provisional else K_ESTABLISHED
    return round(k / len(opponents) * surprise)


def _score(rank: int, against: int) -> float:
    return 0.5 if rank == against else float(rank < against)
