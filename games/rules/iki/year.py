"""The course of a match: the set-up, whose turn comes next, and the turn of each month."""

from random import Random

from games.rules.iki import closing, fire
from games.rules.iki.board import NAGAYAS
from games.rules.iki.calendar import CARDS_A_MONTH, CLOSINGS, FIRES, NEW_YEAR, season_of
from games.rules.iki.deck import Card, Deck, Season
from games.rules.iki.events import Kind
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import FLEX, SLOTS, Asked, ForHire, Player, State

MOST_COINS = 2


def set_up(deck: Deck, seats: int, start: int, chance: Random) -> State:
    order = tuple((start + place) % seats for place in range(seats))
    state = State(
        deck=deck,
        start=start,
        players=(Player(deck.start),) * seats,
        fire_order=order,
        asked=Asked.STARTER,
        queue=order[::-1],
        pool=(),
        starters=deck.starters,
        buildings=tuple(deck.buildings.values()),
        stacks=(),
        fires=(),
    )
    return _reveal(shuffled(state, chance).tell(None, Kind.MONTH))


def shuffled(state: State, chance: Random) -> State:
    """The state with everything hidden drawn afresh, from what nobody has seen."""
    seen = {*state.gone, *(card.key for card, _ in state.pool)}
    seen.update(tenant.card.key for tenant in state.houses.values())
    seen.update(card.key for player in state.players for card in player.retired)
    stacks: list[Card] = []
    for season in Season:
        unseen = [card for card in state.deck.of_season(season) if card.key not in seen]
        stacks += chance.sample(unseen, len(unseen))
    fires = tuple(chance.choice(list(NAGAYAS)) for month in FIRES if month >= state.month)
    return state.but(stacks=tuple(stacks), fires=fires)


def claim_way(state: State, slot: str) -> State:
    state = state.with_player(state.seat, slot=slot).tell(state.seat, Kind.WAY, what=slot)
    state = _pass_on(state)
    if state.queue:
        return state
    order = [seat for slot in SLOTS for seat, p in enumerate(state.players) if p.slot == slot]
    return _begin_turn(state.but(queue=tuple(order)))


def end_turn(state: State) -> State:
    state = _pass_on(state.tell(state.seat, Kind.END))
    if state.asked is Asked.DEAL:
        return _begin_turn(state) if state.queue else _end_month(state)
    return _end_pick(state) if state.month == 1 else _feed(state)


def _pass_on(state: State) -> State:
    return state.but(queue=state.queue[1:], turn=state.turn + 1, dealt=(), previous=None)


def _end_pick(state: State) -> State:
    if state.queue:
        return state.but(asked=Asked.STARTER)
    gone = (*state.gone, *(card.key for card in state.starters))
    return state.but(asked=Asked.WAY, queue=state.fire_order, starters=(), gone=gone)


def _begin_turn(state: State) -> State:
    only_moves = state.month == NEW_YEAR or state.mover.slot == FLEX
    return state.but(asked=Asked.MOVE if only_moves else Asked.ACTION)


def _end_month(state: State) -> State:
    if state.month == NEW_YEAR:
        totals = tuple(score_sheet(state, seat).total for seat in range(len(state.players)))
        for seat in state.fire_order:
            state = state.tell(seat, Kind.SCORE, number=totals[seat])
        return state.but(asked=Asked.OVER, history=(*state.history, totals))
    if state.month in CLOSINGS:
        return _feed(closing.pay_out(state).but(queue=state.fire_order))
    if state.month in FIRES and state.fires:  # a state as seen by a player has none
        state = fire.burn(state, state.fires[0], FIRES[state.month]).but(fires=state.fires[1:])
    return _next_month(state)


def _feed(state: State) -> State:
    while state.queue:
        state = closing.feed(state)
        if state.short:
            return state.but(asked=Asked.STARVE)
        state = state.but(queue=state.queue[1:])
    return _next_month(state)


def _next_month(state: State) -> State:
    if state.month in CLOSINGS:
        state = state.but(pool=(), gone=(*state.gone, *(card.key for card, _ in state.pool)))
    state = state.but(
        month=state.month + 1,
        history=(*state.history, tuple(player.goods.iki for player in state.players)),
        players=tuple(player.but(slot=None) for player in state.players),
        pool=tuple(ForHire(card, min(coins + 1, MOST_COINS)) for card, coins in state.pool),
        queue=state.fire_order,
    ).tell(None, Kind.MONTH)
    if state.month == NEW_YEAR:
        return _begin_turn(state)
    return _reveal(state).but(asked=Asked.WAY)


def _reveal(state: State) -> State:
    season = season_of(state.month)
    drawn = [card for card in state.stacks if card.season is season][:CARDS_A_MONTH]
    keys = [card.key for card in drawn]
    for key in keys:
        state = state.tell(None, Kind.REVEAL, key)
    stacks = tuple(card for card in state.stacks if card.key not in keys)
    return state.but(pool=(*state.pool, *map(ForHire, drawn)), stacks=stacks)
