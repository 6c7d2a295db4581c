"""Who would be on the moderators' list: `python -m benchmarks.fair_play [GAMES]`.

Each player meets Tanuki, Kitsune and Tengu in turn. Careers are then drawn from those games, with
replacement, and judged as the site judges a player's latest matches. Last come the second games of
pairs, in which Kitsune copies Tengu's first game for as long as it can.
"""

import sys
from collections.abc import Callable
from functools import partial
from random import Random

from games.rules.okiya import bots, garden, pair, review, solver
from games.rules.okiya.garden import Cell
from games.rules.okiya.position import Position, shuffled_deal
from games.rules.okiya.review import Tally

Player = Callable[[Position, Random], Cell]
RIVALS = bots.TANUKI, bots.KITSUNE, bots.TENGU
CAREERS, LENGTHS = 1000, (20, 50)


def expert(sight: int, position: Position, chance: Random) -> Cell:
    """Calculates this far, and then judges by eye: it likes the cells in the most open shapes."""
    values, theirs = solver.move_values(position, sight), position.tokens(1 - position.to_move)
    shapes = [shape for shape in garden.SHAPES if not set(shape) & set(theirs)]
    return max(values, key=lambda c: (values[c], sum(c in s for s in shapes), chance.random()))


def half_cheat(position: Position, chance: Random) -> Cell:
    return bots.choose(chance.choice([bots.KITSUNE, bots.TENGU]), position, chance)


PLAYERS: dict[str, Player] = {
    **{bot.name: partial(bots.choose, bot) for bot in bots.BOTS[2:]},
    "Expert, 8 moves": partial(expert, 8),
    "Expert, 10 moves": partial(expert, 10),
    "Tengu half the time": half_cheat,
}


def play(player: Player, number: int, chance: Random) -> Tally:
    position, own = Position(shuffled_deal(chance)), []
    while not position.outcome:
        if position.to_move == number % 2:
            cell = player(position, chance)
            own.append(review.judge(position, cell))
        else:
            cell = bots.choose(RIVALS[number % len(RIVALS)], position, chance)
        position = position.play(cell)
    return Tally.of_game(own)


def copy_tengu(chance: Random) -> tuple[Tally, Tally]:
    """The second game's tally with familiar moves set aside, as on the site, and without."""
    first = second = Position(shuffled_deal(chance))  # a disguise would not stop a good memory
    while not first.outcome:
        first = first.play(bots.choose((bots.TENGU, bots.KITSUNE)[first.to_move], first, chance))
    par = pair.par_set_by(first)
    while not second.outcome:
        count = len(second.moves)
        if second.to_move:
            cell = bots.choose(bots.TENGU, second, chance)
        elif second.moves == first.moves[:count]:
            cell = first.moves[count]
        else:
            cell = bots.choose(bots.KITSUNE, second, chance, par)
        second = second.play(cell)
    game = review.review(second, par)
    return game.with_familiar(pair.familiar_moves(first, second)).tally(0), game.tally(0)


def main(games: int = 600) -> None:
    chance = Random(1)
    for name, player in PLAYERS.items():
        played = [play(player, number, chance) for number in range(games)]
        counted, whole = [game for game in played if game.games], sum(played, Tally())
        print(
            f"{name:20} accuracy {whole.accuracy:3}%, insight {whole.insight:5.2f},",
            f"{whole.deep / whole.games:.1f} deep choices a game",
            end="",
        )
        for length in LENGTHS:
            careers = (sum(chance.choices(counted, k=length), Tally()) for _ in range(CAREERS))
            listed = sum(career.is_implausible for career in careers) / CAREERS
            print(f"; listed after {length} games {listed:.1%}", end="")
        print(flush=True)
    copies = zip(*(copy_tengu(chance) for _ in range(games)), strict=True)
    judged, raw = (sum(tallies, Tally()).insight for tallies in copies)
    print(f"Copying Tengu: insight {judged:.2f}, or {raw:.2f} if familiar moves were weighed")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
