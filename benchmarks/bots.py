"""Play each bot against the one below it, and derive the ratings: `python -m benchmarks.bots`.

Exits with status 1 if a level is not clearly stronger than the one below.
"""

import argparse
import math
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate, pairwise
from random import Random
from statistics import fmean

from games.rules.game import Bot
from games.rules.okiya import solver
from games.rules.okiya.bots import BOTS, SPARROW, TANUKI, choose
from games.rules.okiya.game import Okiya
from games.rules.okiya.garden import Cell
from games.rules.okiya.position import Position, shuffled_deal
from games.rules.okiya.series import Duel, Format, Series

Player = Callable[[Position, Random, int], Cell]  # as `choose`, without the bot

PASS_MARK = 0.6
ANCHOR, ANCHOR_RATING = TANUKI, 1500


class TimedBot:
    """A bot as a player, which notes the processor time of its slowest move."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.slowest = 0.0

    def __call__(self, position: Position, chance: Random, par: int) -> Cell:
        start = time.process_time()
        cell = choose(self.bot, position, chance, par)
        self.slowest = max(self.slowest, time.process_time() - start)
        return cell


def random_mover(position: Position, chance: Random, par: int) -> Cell:
    return chance.choice(position.legal_moves)


def play_match(format: Format, seats: tuple[Player, Player], opener: int, chance: Random) -> Series:
    series = Series(format, (Duel(opener, Position(shuffled_deal(chance))),))
    while not series.is_over:
        if deal := Okiya().chance_move(series, chance):
            series = Okiya().play(series, deal)
        duel = series.current
        player = seats[duel.seat_of(duel.position.to_move)]
        series = series.play(player(duel.position, chance, series.par))
    return series


def score(
    player: Player, opponent: Player, games: int, chance: Random, format: Format = Format.SINGLE
) -> float:
    """The player's share of the points, with the opening alternated and a draw worth half."""
    winners = [
        play_match(format, (player, opponent), game % 2, chance).winner for game in range(games)
    ]
    return (winners.count(0) + winners.count(None) / 2) / games


def mean_games(format: Format, matches: int, chance: Random) -> float:
    tanuki = partial(choose, TANUKI)
    return fmean(len(play_match(format, (tanuki, tanuki), 0, chance).duels) for _ in range(matches))


def elo_gap(share: float) -> float:
    """The rating lead that predicts this share of the points. A clean sweep counts as 99.9%."""
    share = min(max(share, 0.001), 0.999)
    return 400 * math.log10(share / (1 - share))


def ratings(shares: list[float]) -> list[int]:
    """Each bot's rating, given each one's share against the level below."""
    heights = list(accumulate(map(elo_gap, shares), initial=0.0))
    floor = ANCHOR_RATING - heights[BOTS.index(ANCHOR)]
    return [int(round(floor + height, -1)) for height in heights]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each pair of levels")
    parser.add_argument("--matches", type=int, default=300, help="for each format")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    solver.kernel.wait()

    # Each figure has its own stream of chance, so changing one bot leaves the others' alone.
    def chance(figure: str) -> Random:
        return Random(f"{options.seed} {figure}")

    print(f"Games a match between two {TANUKI.name}s, over {options.matches} matches")
    for format in Format:
        print(f"  {format:<9}{mean_games(format, options.matches, chance(format)):5.1f}")

    print(f"Score over {options.games} games")
    players = {bot: TimedBot(bot) for bot in BOTS}
    share = score(players[SPARROW], random_mover, options.games, chance(SPARROW.name))
    print(f"  {SPARROW.name:<9}{share:6.1%} against a random mover", flush=True)
    shares = []
    for weaker, bot in pairwise(BOTS):
        share = score(players[bot], players[weaker], options.games, chance(bot.name))
        shares.append(share)
        remark = "" if share >= PASS_MARK else f", short of {PASS_MARK:.0%}"
        print(f"  {bot.name:<9}{share:6.1%} against {weaker.name}{remark}", flush=True)

    print(f"Score over {options.games} pairs")
    for weaker, bot in pairwise(BOTS):
        seats = players[bot], players[weaker]
        share = score(*seats, options.games, chance(f"{bot.name} pairs"), Format.PAIR)
        print(f"  {bot.name:<9}{share:6.1%} against {weaker.name}", flush=True)

    print("Rating, and slowest move")
    for bot, rating in zip(BOTS, ratings(shares), strict=True):
        remark = "" if rating == bot.rating else f"  (listed as {bot.rating})"
        print(f"  {bot.name:<9}{rating:5}{players[bot].slowest * 1000:6.0f} ms{remark}")
    return 0 if min(shares) >= PASS_MARK else 1


if __name__ == "__main__":
    sys.exit(main())
