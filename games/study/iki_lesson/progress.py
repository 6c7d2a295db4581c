"""How far a learner has come. It is played afresh from their answers, so nothing is stored."""

import json
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from random import Random
from string import ascii_lowercase

from games.rules.iki import bots, moves, year
from games.rules.iki.deck_file import stored_deck
from games.rules.iki.game import Iki
from games.rules.iki.refusals import refusal
from games.rules.iki.state import ForHire, State
from games.study.iki_lesson.steps import FIRES, NEXT, OPENING, STEPS, Step

LEARNER, RIVAL = 0, 1
DECK = Path(__file__).with_name("deck.toml")


@dataclass(frozen=True, eq=False)
class Progress:
    state: State
    number: int = 1  # of the step
    trail: str = ""  # a letter for each answer so far: "a" for the first on offer, and so on
    before: "Progress | None" = None

    @property
    def step(self) -> Step:
        return STEPS[self.number - 1]

    @property
    def is_last(self) -> bool:
        return self.number == len(STEPS)

    @property
    def is_free(self) -> bool:
        """Whether the rules alone say what the learner may do."""
        return not self.step.answers and not self.is_last

    @property
    def opens_step(self) -> bool:
        return self.before is None or self.before.number != self.number

    @cached_property
    def answers(self) -> dict[str, str]:
        """By their letters."""
        answers = self.step.answers or moves.legal_moves(self.state)
        return dict(zip(ascii_lowercase, answers, strict=False))

    def after(self, move: str) -> "Progress | None":
        """Where the move leads, if it is an answer here."""
        if move == moves.UNDO and self.state.can_undo:
            return self.before
        letters = (letter for letter, answer in self.answers.items() if answer == move)
        return next((_follow(self, letter) for letter in letters), None)

    def at_step(self, number: int) -> "Progress":
        """The start of an earlier step, or of a later one by way of each first answer."""
        progress = self
        while progress.number < number:
            progress = _follow(progress, "a")
        while progress.before and progress.before.number >= number:
            progress = progress.before
        return progress


def retrace(trail: str) -> Progress:
    """As far along the trail as it makes sense."""
    progress = _beginning()
    for letter in trail:
        if letter not in progress.answers:
            break
        progress = _follow(progress, letter)
    return progress


@cache
def _beginning() -> Progress:
    # Not `load_deck`, which asks for enough cards to fill every month.
    deck = stored_deck(json.dumps(tomllib.loads(DECK.read_text("utf-8"))))
    state = year.set_up(deck, 2, LEARNER, Random(0))
    cards, shown = [card for card in deck.cards.values() if card.season], len(state.pool)
    pool, stacks = tuple(map(ForHire, cards[:shown])), tuple(cards[shown:])
    return Progress(_act_out(state.but(pool=pool, stacks=stacks, fires=FIRES), OPENING))


@lru_cache(maxsize=1024)
def _follow(progress: Progress, letter: str) -> Progress:
    state, move = progress.state, progress.answers[letter]
    if progress.is_free:
        state = _let_rival_play(moves.play(state, move))
        is_done = state.month != progress.state.month or state.to_move is None
    else:
        if move != NEXT:
            state = _make(state.but(previous=state), move)
        state, is_done = _act_out(state, progress.step.then), True
    return Progress(state, progress.number + is_done, progress.trail + letter, progress)


def _act_out(state: State, script: str) -> State:
    for move in filter(None, map(str.strip, script.split(","))):
        state = _make(state, move)
    return state


def _make(state: State, move: str) -> State:
    """A script spells out its forced steps, because which they are depends on earlier choices."""
    if refused := refusal(state, move):
        raise refused
    return moves.step(state, move)


def _let_rival_play(state: State) -> State:
    while state.to_move == RIVAL:
        # Seeded, so that a trail always leads to the same place.
        for move in bots.choose_turn(bots.KOZO, Iki().seen_by(state, RIVAL), Random(state.turn)):
            state = moves.play(state, move)
    return state
