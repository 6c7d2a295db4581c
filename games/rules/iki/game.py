"""IKI as the site sees it. All chance is drawn at the set-up, and kept hidden in the state."""

from collections.abc import Mapping, Sequence
from random import Random

from games.rules.errors import gettext_noop
from games.rules.game import Bot, Decision, Game, Json, Ranks
from games.rules.iki import bots, decisions, moves, storage, year
from games.rules.iki.deck import Deck
from games.rules.iki.deck_file import load_deck
from games.rules.iki.scoring import score_sheet, standings
from games.rules.iki.state import Asked, State


class Iki(Game[State]):
    slug = "iki"
    name = "IKI"
    summary = gettext_noop(
        "Hire artisans and trade for a year in old Tokyo. For two to four players."
    )
    seats = range(2, 5)
    options = ()
    bots = bots.BOTS
    has_draws = False
    has_stand_ins = True
    has_plans = True
    undo_move = moves.UNDO
    live_clocks = (600, 10), (1200, 20), (2400, 30)
    deck: Deck = load_deck()  # for new matches; each keeps the one that it began with

    def decisions_ahead(self, state: State, seat: int) -> list[Decision]:
        return decisions.ahead(state, seat)

    def moves_for(self, state: State, orders: Sequence[str]) -> list[str]:
        return decisions.moves_for(state, orders)

    def turns_each(self, seats: int) -> int:
        return 26  # the draft, twelve Ways of Life and thirteen turns

    def hand_overs(self, seats: int) -> int:
        return {2: 24, 3: 39, 4: 54}[seats]  # as `benchmarks.hand_overs` measures them

    def set_up(
        self, seats: int, options: Mapping[str, str], chance: Random, prepared: str | None = None
    ) -> State:
        return year.set_up(self.deck, seats, chance.randrange(seats), chance)

    def set_up_in_order(
        self, seats: int, options: Mapping[str, str], chance: Random, prepared: str | None = None
    ) -> State:
        return year.set_up(self.deck, seats, 0, chance)

    def set_up_rematch(
        self, last: State, ranks: Ranks | None, chance: Random, prepared: str | None = None
    ) -> State:
        seats = len(last.players)
        # Aborting must not buy another draw for the start.
        start = last.start if ranks is None else chance.randrange(seats)
        return year.set_up(self.deck, seats, start, chance)

    def dump(self, state: State) -> Json:
        return storage.dump(state)

    def load(self, stored: Json) -> State:
        return storage.load(stored)

    def to_move(self, state: State) -> int | None:
        return state.to_move

    def legal_moves(self, state: State) -> list[str]:
        return moves.legal_moves(state)

    def chance_move(self, state: State, chance: Random) -> None:
        return None

    def play(self, state: State, move: str) -> State:
        return moves.play(state, move)

    def turn(self, state: State) -> int:
        return state.turn

    def log_length(self, state: State) -> int:
        return len(state.log)

    def forced_turns(self, before: State, after: State) -> Sequence[int]:
        return range(before.turn + 1, after.turn)

    def game_number(self, state: State) -> int:
        return 1

    def scores(self, state: State) -> tuple[int, ...]:
        if state.asked is Asked.OVER:
            return state.history[-1]
        return tuple(player.goods.iki for player in state.players)

    def ranks(self, state: State) -> Ranks | None:
        return self.result_if_ended_now(state)[0] if state.asked is Asked.OVER else None

    def result_if_ended_now(self, state: State) -> tuple[Ranks, tuple[int, ...]]:
        order, seats = standings(state), range(len(state.players))
        ranks = tuple(order.index(seat) + 1 for seat in seats)
        return ranks, tuple(score_sheet(state, seat).total for seat in seats)

    def seen_by(self, state: State, seat: int | None) -> State:
        previous = state.previous and self.seen_by(state.previous, seat)
        return state.but(stacks=(), fires=(), previous=previous)

    def bot_turn(self, bot: Bot, seen: State, chance: Random) -> list[str]:
        return bots.choose_turn(bot, seen, chance)

    def bot_move(self, bot: Bot, seen: State, chance: Random) -> str:
        return self.bot_turn(bot, seen, chance)[0]
