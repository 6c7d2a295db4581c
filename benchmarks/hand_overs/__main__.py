"""How often IKI by correspondence waits for someone: `python -m benchmarks.hand_overs`.

Simulated people play whole matches through the site's services, on a throw-away database. Exits
with status 1 if four who follow the page miss the target, or if the site's estimate is out of date.
"""

import argparse
import os
import sys
from collections import Counter
from random import Random
from statistics import fmean, stdev

import django
from django.core.management import call_command
from django.db import transaction

TARGET = 60


def report(name: str, tallies: list[Counter[str]], causes: tuple[str, ...]) -> float:
    totals = [sum(tally[cause] for cause in causes) for tally in tallies]
    means = {key: fmean(tally[key] for tally in tallies) for key in sum(tallies, Counter())}
    print(
        f"{name}: mean {fmean(totals):.1f}, deviation {stdev(totals):.1f},",
        f"{min(totals)} to {max(totals)}, {sum(n > TARGET for n in totals)} over {TARGET}",
    )
    for keys in causes, sorted(means.keys() - causes):
        print("   ", ", ".join(f"{key} {means.get(key, 0):.1f}" for key in keys), flush=True)
    return fmean(totals)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=60, help="of four, before and after")
    parser.add_argument("--smaller", type=int, default=30, help="each of three and of two")
    parser.add_argument("--others", type=int, default=10, help="of four, for each other habit")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    from benchmarks.hand_overs import table  # which needs Django

    def measure(name: str, habits: list[table.Habit], matches: int) -> float:
        tallies = []
        for number in range(matches):
            with transaction.atomic():  # nothing commits, so no task is queued
                tallies.append(table.play(habits, Random(f"{given.seed} {len(habits)} {number}")))
                transaction.set_rollback(True)
        return report(f"{len(habits)} players, {name}", tallies, table.CAUSES)

    met = True
    for seats, matches in (4, given.matches), (3, given.smaller), (2, given.smaller):
        if not matches:
            continue
        mean = measure("following the page", [table.FOLLOWS_THE_PAGE] * seats, matches)
        measure("no plans", [table.NEVER_PLANS] * seats, matches)
        met &= mean <= TARGET and abs(mean - table.IKI.hand_overs(seats)) <= 1
    for name, habits in table.OTHER_TABLES.items() if given.others else ():
        measure(name, habits, given.others)
    print("The target is met, and the site's estimates hold." if met else "A check has failed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
