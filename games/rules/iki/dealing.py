"""Deals with shops and with occupation cards."""

from typing import NamedTuple

from games.rules.iki.board import SHOP_AT
from games.rules.iki.calendar import NEW_YEAR, season_of
from games.rules.iki.deck import Card, Deal, Effect, Per, Shop, Ware
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.growth import grow
from games.rules.iki.state import Asked, State

ASKS = {
    None: Asked.DEAL,
    Effect.GROW: Asked.GROW,
    Effect.SWAP: Asked.SWAP_FIRST,
    Effect.BUILD: Asked.BUILDING,
}


class Offer(NamedTuple):
    move: str  # `shop 1`, `shop 2`, ...; the cheap fish and the pipe are 1, the dear and pouch 2
    deal: Deal
    ware: Ware | None = None


def offers(state: State, square: int) -> list[Offer]:
    """What this square's shop has today, for anyone. What is sold out is left off."""
    deck, shop = state.deck, SHOP_AT[square]
    if shop is Shop.FISH:
        sold = [fish for player in state.players for fish in player.fish]
        pair = deck.fish[season_of(state.month)]
        return [_sale(number, fish) for number, fish in enumerate(pair, 1) if fish not in sold]
    if shop is Shop.TOBACCO:
        pipes = deck.pipes[sum(len(player.pipes) for player in state.players) :]
        pouches = deck.pouches[sum(len(player.pouches) for player in state.players) :]
        return [
            *(_sale(1, pipe, deck.pipe_fire) for pipe in pipes[:1]),
            *(_sale(2, pouch) for pouch in pouches[:1]),
        ]
    return [Offer(f"shop {number}", deal) for number, deal in enumerate(deck.shops[shop], 1)]


def offer_for(state: State, move: str) -> Offer | None:
    return next((o for o in offers(state, state.mover.square) if o.move == move), None)


def takings(state: State, seat: int, deal: Deal) -> Goods:
    """What this seat would take from the deal now."""
    if deal.per is None:
        return deal.take
    player, cards = state.players[seat], state.cards(seat).values()
    counts = {
        Per.CARD: len(cards),
        Per.RETIRED: len(player.retired),
        Per.TYPE: len({card.type for card in (*cards, *player.retired)}),
        Per.FISH: len(player.fish),
    }
    return deal.take.times(counts[deal.per])


def shop(state: State, offer: Offer) -> State:
    seat, player, (move, deal, ware) = state.seat, state.mover, offer
    where, took = SHOP_AT[player.square], takings(state, seat, deal)
    if ware:
        shelf = "fish" if where is Shop.FISH else "pipes" if ware in state.deck.pipes else "pouches"
        state = state.with_player(seat, **{shelf: (*getattr(player, shelf), ware)})
    state = state.trade(seat, deal.pay, took).but(dealt=(*state.dealt, move))
    key = ware.key if ware else ""
    state = state.tell(seat, Kind.SHOP, key, what=where.value, paid=deal.pay, took=took)
    return state.but(asked=ASKS[deal.effect])


def visit(state: State, house: str) -> State:
    seat, (owner, card, _) = state.seat, state.houses[house]
    assert isinstance(card, Card)
    deal, took = card.ability, takings(state, seat, card.ability)
    state = state.trade(seat, deal.pay, took)
    state = state.tell(seat, Kind.VISIT, card.key, house, number=owner, paid=deal.pay, took=took)
    state = state.but(dealt=(*state.dealt, f"visit {house}"), visited=card, asked=ASKS[deal.effect])
    return state if deal.effect else finish_deal(state)


def swap(state: State, first: str, second: str) -> State:
    before = state.houses
    for origin, house in (first, second), (second, first):
        state = state.with_house(house, before[origin])
        state = state.tell(state.seat, Kind.SWAP, before[origin].card.key, house, origin)
    return state


def finish_deal(state: State) -> State:
    """The visited card grows only now, so that it can be swapped or its house stays taken."""
    house = state.house_of(state.visited)
    if house and state.houses[house].owner != state.seat and state.month != NEW_YEAR:
        state = grow(state, house)
    return state.but(asked=Asked.DEAL, visited=None, hand=None)


def _sale(number: int, ware: Ware, fire: int = 0) -> Offer:
    return Offer(f"shop {number}", Deal(Goods(mon=ware.mon), Goods(fire=fire)), ware)
