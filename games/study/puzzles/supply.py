"""Keeping unplayed puzzles near every player's level."""

from random import Random, SystemRandom

from django.db.models import QuerySet

from games.ladder import elo
from games.rules.okiya import puzzles
from games.study.puzzles import choosing
from games.study.puzzles.models import Puzzle, Puzzler
from okiya_site.common import process_pool

ENOUGH, NEAR = 10, 150  # puzzles, within so many points
# One run is short, because reviews wait on the same queue.
PLAYERS_AT_A_TIME, SEARCHES_AT_A_TIME, GAMES_A_SEARCH = 200, 3, 40


def refill(chance: Random | None = None) -> None:
    """Only those who have finished a puzzle since they last had enough are looked at."""
    chance = chance or SystemRandom()
    searches = _top_up(choosing.untouched(), elo.START, chance)  # for newcomers and daily puzzles
    waiting = Puzzler.objects.filter(may_run_short=True)
    for puzzler in waiting.order_by("?")[:PLAYERS_AT_A_TIME]:  # nobody is always last
        if searches >= SEARCHES_AT_A_TIME:
            return
        if _top_up(choosing.unplayed_by(puzzler.pk), puzzler.rating, chance):
            searches += 1
        else:
            waiting.filter(pk=puzzler.pk, attempts=puzzler.attempts).update(may_run_short=False)


def _top_up(stock: QuerySet[Puzzle], level: int, chance: Random) -> int:
    """Search once if the stock is short at this level, and return the number of searches."""
    level = max(puzzles.EASIEST + NEAR, min(puzzles.HARDEST - NEAR, level))
    low, high = level - NEAR, level + NEAR
    if stock.filter(rating__range=(low, high))[:ENOUGH].count() == ENOUGH:
        return 0
    own = Random(chance.getrandbits(128))  # the system's source cannot be sent to a child process
    found = process_pool.slow.run(puzzles.find, own, low, high, GAMES_A_SEARCH)
    Puzzle.objects.bulk_create(map(Puzzle.of, found), ignore_conflicts=True)
    return 1
