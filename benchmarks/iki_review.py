"""Measure whether following IKI's review scores better: `python -m benchmarks.iki_review`.

The weaker bots stand in for people. One seat of each match is reviewed. From each turn that the
review shows, the match is played out in pairs: once after the turn as it was played, and once after
the advice. A pair shares a new draw of the hidden cards and fires, and the bots' whims.

Exits with status 1 unless the advice gains, with 95% confidence, for each kind of player.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from games.rules.game import Bot
from games.rules.iki import review, year
from games.rules.iki.bots import KOZO, TEDAI
from games.rules.iki.game import Iki
from games.rules.iki.state import State

IKI = Iki()
Z = NormalDist().inv_cdf(0.975)


class Trial(NamedTuple):
    """One match's means, over the turns that its review shows."""

    turns: int
    estimated: float
    gained: float
    seconds: float  # of processor time, for the review


def play_on(state: State, bot: Bot, seed: str) -> tuple[State, list[str]]:
    """Each turn has whims of its own, so that the two halves of a pair stay in step."""
    played = []
    while (seat := state.to_move) is not None:
        chance = Random(f"{seed} {state.month} {state.asked} {seat}")
        for move in IKI.bot_turn(bot, IKI.seen_by(state, seat), chance):
            state = IKI.play(state, move)
            played.append(move)
    return state, played


def score_after(state: State, moves: Sequence[str], bot: Bot, seed: str) -> int:
    seat, state = state.seat, year.shuffled(state, Random(seed))
    for move in moves:
        state = IKI.play(state, move)
    end, _moves = play_on(state, bot, seed)
    return end.history[-1][seat]


def trial(bot: Bot, seats: int, pairs: int, seed: str) -> Trial | None:
    start = IKI.set_up(seats, {}, Random(seed))
    record = list(enumerate(play_on(start, bot, seed)[1], 1))
    began = time.process_time()
    found = review.SeatReview.load(review.review_seat(IKI.dump(start), record, 0, ()))
    seconds = time.process_time() - began
    if not (shown := found.differences):
        return None
    states = review.replayed(start, record)
    gained = fmean(
        score_after(states[step], advice.moves, bot, f"{seed} {step} {pair}")
        - score_after(states[step], played, bot, f"{seed} {step} {pair}")
        for step, played, advice, _gain in shown
        for pair in range(pairs)
    )
    return Trial(len(shown), fmean(each.gain for each in shown), gained, seconds)


def measure(bot: Bot, matches: int, pairs: int, seed: int) -> bool:
    """The interval is over matches, because the turns of one match are not independent."""
    tried = (trial(bot, 2 + n % 3, pairs, f"{seed} {bot.name} {n}") for n in range(matches))
    trials = [each for each in tried if each]
    gains = [each.gained for each in trials]
    mean, error = fmean(gains), Z * stdev(gains) / sqrt(len(gains))
    print(f"{bot.name}: {sum(each.turns for each in trials)} turns from {len(trials)} matches")
    print(f"  estimated gain a turn: {fmean(each.estimated for each in trials):.1f} IKI")
    print(f"  real gain: {mean:.1f} IKI (95%: {mean - error:.1f} to {mean + error:.1f})")
    seconds = [each.seconds for each in trials]
    print(f"  a seat's review: {fmean(seconds):.1f} s, at most {max(seconds):.1f} s", flush=True)
    return mean > error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=60, help="for each kind of player")
    parser.add_argument("--pairs", type=int, default=5, help="of continuations, for each turn")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    gains = [measure(bot, given.matches, given.pairs, given.seed) for bot in (KOZO, TEDAI)]
    sys.exit(not all(gains))


if __name__ == "__main__":
    main()
