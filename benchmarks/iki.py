"""Measure an IKI deck's balance and the bots' strength: `python -m benchmarks.iki`.

Exits with status 1 if a target is missed.
"""

import argparse
import math
import sys
import time
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from games.rules.game import Bot
from games.rules.iki.bots import BANTO, KOZO, TEDAI
from games.rules.iki.deck import OWN_DECK, Shop
from games.rules.iki.deck_file import load_deck
from games.rules.iki.events import Kind
from games.rules.iki.game import Iki
from games.rules.iki.scoring import standings
from games.rules.iki.state import State

IKI = Iki()
ANCHOR_RATING = 1500  # Tedai's
# Fractions, so that a share exactly on a limit is not judged by a rounding error.
HIRER_LEAD = Fraction(15, 100)  # the most that a card's hirer may win above an even share
LEAST_TAKEN = Fraction(5, 100)  # of the games that show the card
SEAT_GAP = Fraction(7, 100)  # the furthest that a seat's wins may be from an even share
MEAN_SCORES = 80, 125  # for four Tedai: about the range of a game with the printed cards
Z = NormalDist().inv_cdf(0.975)
slowest: dict[Bot, float] = {}  # processor seconds for a turn


def play_match(seats: Sequence[Bot | None], chance: Random) -> State:
    """None is a random mover."""
    state = IKI.set_up(len(seats), {}, chance)
    while (seat := state.to_move) is not None:
        if bot := seats[seat]:
            start = time.process_time()
            moves = IKI.bot_turn(bot, IKI.seen_by(state, seat), chance)
            slowest[bot] = max(slowest.get(bot, 0), time.process_time() - start)
        else:
            moves = [chance.choice(IKI.legal_moves(state))]
        for move in moves:
            state = IKI.play(state, move)
    return state


class Share(NamedTuple):
    name: str
    hits: int
    games: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.hits, self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%, which holds up for the few games of a rare card."""
        spread = Z * math.sqrt(self.hits * (1 - self.value) + Z**2 / 4)
        middle, weight = self.hits + Z**2 / 2, self.games + Z**2
        return max((middle - spread) / weight, 0), (middle + spread) / weight

    def __str__(self) -> str:
        low, high = self.interval
        share = f"{self.hits / self.games:.1%} of {self.games}"
        return f"{self.name} {share} ({low:.0%} to {high:.0%})"


class Tally:
    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.scores: list[int] = []
        self.wins: Counter[int] = Counter()  # by place from the start player
        self.shown: Counter[str] = Counter()
        self.hired: Counter[str] = Counter()
        self.won: Counter[str] = Counter()
        self.used: Counter[str] = Counter()  # shops and buildings

    def add(self, end: State) -> None:
        winner = standings(end)[0]
        self.scores += end.history[-1]
        self.wins[(winner - end.start) % self.seats] += 1
        self.shown.update(card.key for card in end.deck.starters)
        for event in end.log:
            if event.kind is Kind.REVEAL:
                self.shown[event.card] += 1
            elif event.kind in (Kind.HIRE, Kind.DRAFT):
                self.hired[event.card] += 1
                self.won[event.card] += event.seat == winner
            elif event.kind is Kind.SHOP:
                self.used[event.what] += 1
            elif event.kind is Kind.BUILD:
                self.used[event.card] += 1

    def seat_wins(self) -> list[Share]:
        games = self.wins.total()
        return [Share(f"seat {place + 1}", self.wins[place], games) for place in range(self.seats)]

    def taken(self) -> list[Share]:
        """The least taken card first."""
        shares = (Share(key, self.hired[key], shown) for key, shown in self.shown.items())
        return sorted(shares, key=lambda share: share.value)

    def hirer_wins(self) -> list[Share]:
        """The card whose hirer wins most first."""
        shares = (Share(key, self.won[key], hires) for key, hires in self.hired.items())
        return sorted(shares, key=lambda share: -share.value)

    def misses(self) -> list[str]:
        """Each share is judged as it was counted. A wide interval excuses nothing."""
        even = Fraction(1, self.seats)
        return [
            *(f"wins: {s}" for s in self.seat_wins() if abs(s.value - even) > SEAT_GAP),
            *(f"taken: {s}" for s in self.taken() if s.value < LEAST_TAKEN),
            *(f"hirer wins: {s}" for s in self.hirer_wins() if s.value > even + HIRER_LEAD),
        ]


def balance(bot: Bot, seats: int, games: int, seed: int, each_card: bool) -> bool:
    """Prints the figures with this bot in every seat, and says whether they meet the targets."""
    tally = Tally(seats)
    for game in range(games):
        tally.add(play_match([bot] * seats, Random(f"{seed} {seats} {game}")))
    mean, listed = fmean(tally.scores), None if each_card else 3
    uses = {name: tally.used[name] / games for name in (*Shop, *IKI.deck.buildings)}
    print(f"{seats} players, {games} games of {bot.name}: mean score {mean:.1f}")
    print("  uses a game:", ", ".join(f"{name} {count:.2f}" for name, count in uses.items()))
    print("  wins, from the start player on:", *tally.seat_wins(), sep="\n    ")
    print("  least taken:", *tally.taken()[:listed], sep="\n    ")
    print("  whose hirer wins most:", *tally.hirer_wins()[:listed], sep="\n    ")
    misses = tally.misses() + [f"never used: {name}" for name in uses if not uses[name]]
    if (bot, seats) == (TEDAI, 4) and not MEAN_SCORES[0] <= mean <= MEAN_SCORES[1]:
        misses.append(f"mean score: {mean:.1f}")
    for miss in misses:
        print("  MISSED", miss)
    sys.stdout.flush()  # the next table takes minutes, and this may be going to a file
    return not misses


def challenge(bot: Bot, rival: Bot | None, games: int, seed: int) -> tuple[float, float]:
    """One bot against three of another: its share of wins, and the Elo gap between them."""
    chances = (Random(f"{seed} {bot.name} {game}") for game in range(games))
    places = [standings(play_match([bot, *[rival] * 3], chance)).index(0) for chance in chances]
    # Each game is three pairings. Half a pairing each way keeps a clean sweep finite.
    gap = 400 * math.log10((3 * games - sum(places) + 0.5) / (sum(places) + 0.5))
    wins, name = places.count(0) / games, rival.name if rival else "random movers"
    print(f"{bot.name} against three {name}, {games} games: wins {wins:.1%}, Elo gap {gap:.0f}")
    return wins, gap


def strength(games: int, seed: int) -> bool:
    challenge(KOZO, None, games, seed)
    over_random, _ = challenge(TEDAI, None, games, seed)
    over_kozo, below = challenge(TEDAI, KOZO, games, seed)
    over_tedai, above = challenge(BANTO, TEDAI, games, seed)
    for bot, gap in (KOZO, -below), (TEDAI, 0), (BANTO, above):
        print(f"{bot.name}: rating {ANCHOR_RATING + gap:.0f}, slowest turn {slowest[bot]:.3f} s")
    return over_random >= 0.95 and over_kozo > 0.5 and over_tedai >= 0.4


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--top", action="store_true", help="check the balance with the top bot")
    parser.add_argument("--games", type=int, help="at each size: 2000, or 200 with --top")
    parser.add_argument("--seats", type=int, nargs="+", choices=IKI.seats, default=IKI.seats)
    parser.add_argument("--matches", type=int, help="for each pair of bots: 200, or 0 with --top")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deck", default=OWN_DECK)
    parser.add_argument("--cards", action="store_true", help="list every card's figures")
    given = parser.parse_args()
    bot, games, matches = (BANTO, 200, 0) if given.top else (TEDAI, 2000, 200)
    games = games if given.games is None else given.games
    matches = matches if given.matches is None else given.matches
    IKI.deck = load_deck(given.deck)
    met = True
    for seats in given.seats if games else ():
        met &= balance(bot, seats, games, given.seed, given.cards)
    if matches:
        met &= strength(matches, given.seed)
    print("Every target measured is met." if met else "A target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
