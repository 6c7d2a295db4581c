"""Measure an IKI deck's balance and the bots' strength: `python -m benchmarks.iki`.

Exits with status 1 if a target is missed.
"""

import argparse
import math
import sys
import time
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean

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


class Tally:
    def __init__(self) -> None:
        self.scores: list[int] = []
        self.wins: Counter[int] = Counter()  # by place from the start player
        self.shown: Counter[str] = Counter()
        self.hired: Counter[str] = Counter()
        self.won: Counter[str] = Counter()
        self.used: Counter[str] = Counter()  # shops and buildings

    def add(self, end: State) -> None:
        winner = standings(end)[0]
        self.scores += end.history[-1]
        self.wins[(winner - end.start) % len(end.players)] += 1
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


def balance(seats: int, games: int, seed: int, each_card: bool) -> bool:
    """Prints the figures, and says whether they meet the targets for four players."""
    tally = Tally()
    for game in range(games):
        tally.add(play_match([TEDAI] * seats, Random(f"{seed} {seats} {game}")))
    mean, wins = fmean(tally.scores), [tally.wins[place] / games for place in range(seats)]
    hired = {key: tally.hired[key] / shown for key, shown in tally.shown.items()}
    won = {key: tally.won[key] / hires for key, hires in tally.hired.items()}
    uses = {name: tally.used[name] / games for name in (*Shop, *IKI.deck.buildings)}
    rarest, strongest = min(hired, key=hired.__getitem__), max(won, key=won.__getitem__)
    print(f"{seats} players, {games} games: mean score {mean:.1f}")
    print("  wins from the start player on:", ", ".join(f"{share:.1%}" for share in wins))
    print(f"  least hired: {rarest}, {hired[rarest]:.1%}")
    print(f"  whose hirer wins most: {strongest}, {won[strongest]:.1%}")
    print("  uses a game:", ", ".join(f"{name} {count:.2f}" for name, count in uses.items()))
    for key in IKI.deck.cards if each_card else ():
        print(f"    {key:22} hired {hired.get(key, 0):4.0%}, wins {won.get(key, 0):4.0%}")
    return (
        80 <= mean <= 125
        and all(0.18 <= share <= 0.32 for share in wins)
        and hired[rarest] >= 0.05
        and won[strongest] <= 0.4
        and all(uses.values())
    )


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
    parser.add_argument("--games", type=int, default=2000, help="of four players; 0 skips them")
    parser.add_argument("--smaller", type=int, default=300, help="games each of two and three")
    parser.add_argument("--matches", type=int, default=200, help="games for each pair of bots")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deck", default=OWN_DECK)
    parser.add_argument("--cards", action="store_true", help="list every card's figures")
    given = parser.parse_args()
    IKI.deck = load_deck(given.deck)
    met = not given.games or balance(4, given.games, given.seed, given.cards)
    for seats in (3, 2) if given.smaller else ():
        balance(seats, given.smaller, given.seed, given.cards)
    if given.matches:
        met &= strength(given.matches, given.seed)
    print("Every target measured is met." if met else "A target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
