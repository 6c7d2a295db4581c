"""IKI's bots."""

from random import Random

from games.rules.errors import gettext_noop
from games.rules.game import Bot
from games.rules.iki.moves import END, legal_moves, play, step
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import State

KOZO = Bot("Kozo", 1100, gettext_noop("The errand boy. Lives for the day"))
BOTS = (KOZO,)


def choose_turn(bot: Bot, seen: State, chance: Random) -> list[str]:
    state, turn = seen, []
    while state.turn == seen.turn:
        moves = legal_moves(state)
        chance.shuffle(moves)
        worth = {
            move: score_sheet(step(state, move), seen.seat).total for move in moves if move != END
        }
        turn.append(max(worth, key=worth.__getitem__, default=END))
        state = play(state, turn[-1])
    return turn
