"""What is killed, how, and for how long. The seed settles all of it."""

import time
from dataclasses import dataclass
from datetime import datetime
from random import Random

from django.utils import timezone

from benchmarks.soak.sites import Site

Outage = tuple[datetime, datetime]


@dataclass(frozen=True)
class Strike:
    victims: set[str]
    gently: bool
    after: float  # seconds of calm
    lasts: float

    def __str__(self) -> str:
        names = ", ".join(sorted(self.victims))
        return f"{'Stop' if self.gently else 'Kill'} {names} for {self.lasts:.1f} s"


def plan(site: Site, kills: int, chance: Random, *, short: bool) -> list[Strike]:
    """Rounds in which all web processes die, and then every part, alone or with others."""
    strikes: list[Strike] = []
    while kills > 0:
        names, groups = chance.sample(list(site.parts), len(site.parts)), [set(site.webs)]
        while names:
            size = 3 if short else chance.choice([1, 1, 2])
            groups, names = [*groups, set(names[:size])], names[size:]
        for victims in groups:
            if kills > 0:
                # The first is always long enough to count as an outage.
                long = not strikes or (not short and chance.random() < 0.5)
                lasts = chance.uniform(3.5, 4 if short else 6) if long else chance.random()
                after = chance.uniform(1.5, 2 if short else 4)
                strikes.append(Strike(victims, len(strikes) % 5 == 4, after, lasts))
                kills -= len(victims)
    return strikes


def strike(site: Site, blow: Strike) -> Outage | None:
    """Returns a time in which the site certainly served nobody, if there was one."""
    victims = [name for name in site.parts if name in blow.victims]
    for name in reversed(victims):
        site.end(name, gently=blow.gently)
    since = timezone.now()
    time.sleep(blow.lasts)
    until = timezone.now()
    for name in victims:
        site.restart(name)
    return (since, until) if site.is_down_without(blow.victims) else None
