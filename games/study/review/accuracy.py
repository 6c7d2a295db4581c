"""A player's accuracy over many matches: for their profile, and for the moderators."""

from dataclasses import asdict, dataclass

from django.db.models import QuerySet

from accounts.models import User
from games.rules.okiya.review import Tally
from games.study.review.models import Outlier, Performance

MATCHES_AVERAGED, MATCHES_SHOWN, MATCHES_WEIGHED = 20, 200, 50


@dataclass(frozen=True)
class Accuracy:
    matches: int
    tally: Tally
    history: list[int]  # the percentage as it stood after each match


def accuracy_of(player: User) -> Accuracy | None:
    latest = list(player.performances.all()[: MATCHES_SHOWN + MATCHES_AVERAGED - 1])
    windows = [latest[n : n + MATCHES_AVERAGED] for n in range(min(len(latest), MATCHES_SHOWN))]
    if not windows:
        return None
    tallies = [
        Tally(choices=sum(p.choices for p in window), sound=sum(p.sound for p in window))
        for window in windows
    ]
    return Accuracy(len(windows[0]), tallies[0], [each.accuracy for each in reversed(tallies)])


def evidence(player: User) -> QuerySet[Performance]:
    """Only the latest, so that an honest past cannot hide a change."""
    return player.performances.filter(rated=True)[:MATCHES_WEIGHED]


def weigh(player: User) -> None:
    """Put the player on the moderators' list, or take them off it."""
    tally = sum((each.tally for each in evidence(player)), Tally())
    if tally.is_implausible:
        Outlier.objects.update_or_create(player=player, defaults=asdict(tally))
    else:
        Outlier.objects.filter(player=player).delete()
