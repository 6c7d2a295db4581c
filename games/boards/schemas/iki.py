"""Cards, buildings and wares go by their keys in the match's deck."""

from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel, Field

from games.rules.iki.deck import Building, Card, Ware
from games.rules.iki.state import Asked, State


class IkiPlayer(BaseModel):
    goods: dict[str, int]
    square: int = Field(description="1 to 8, or 0 on the start line")
    way: str | None = Field(description="This month's Way of Life")
    free_kobun: int
    retired: list[str]
    spent: list[str] = Field(description="Retired cards whose one rescue is used")
    fish: list[str]
    pipes: list[str]
    pouches: list[str]

    @classmethod
    def of(cls, state: State, seat: int) -> Self:
        player = state.players[seat]
        return cls(
            goods=player.goods._asdict(),
            square=player.square,
            way=player.slot,
            free_kobun=state.free_kobun(seat),
            retired=_keys(player.retired),
            spent=list(player.spent),
            fish=_keys(player.fish),
            pipes=_keys(player.pipes),
            pouches=_keys(player.pouches),
        )


class Tenant(BaseModel):
    owner: int
    card: str = Field(description="A card or a building")
    level: int = Field(description="0 for a building")


class ForHire(BaseModel):
    card: str
    coins: int


class IkiState(BaseModel):
    """Everything that the players can see. Players are numbered by seat, from 0."""

    month: int = Field(description="1 to 12, then 13 for New Year")
    turn: int
    asked: Asked = Field(description="What the seat to move must choose")
    start: int = Field(description="The start player")
    queue: list[int] = Field(description="Who has still to act in this part of the month")
    fire_order: list[int]
    players: list[IkiPlayer]
    houses: dict[str, Tenant] = Field(description="The occupied ones")
    pool: list[ForHire]
    starters: list[str] = Field(description="On offer in the draft")
    buildings: list[str] = Field(description="Not yet built")
    gone: list[str] = Field(description="Seen, and out of the game")
    hand: str | None = Field(description="Picked, and waiting for a house")
    dealt: list[str] = Field(description="This turn's `shop` and `visit` moves")
    visited: str | None = Field(description="The card whose ability is being carried out")
    short: int = Field(description="How many more cards the mover must let go unfed")
    history: list[list[int]] = Field(description="The scores at each month's end")

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(
            month=state.month,
            turn=state.turn,
            asked=state.asked,
            start=state.start,
            queue=list(state.queue),
            fire_order=list(state.fire_order),
            players=[IkiPlayer.of(state, seat) for seat in range(len(state.players))],
            houses={
                house: Tenant(owner=owner, card=card.key, level=level)
                for house, (owner, card, level) in state.houses.items()
            },
            pool=[ForHire(card=card.key, coins=coins) for card, coins in state.pool],
            starters=_keys(state.starters),
            buildings=_keys(state.buildings),
            gone=list(state.gone),
            hand=state.hand.key if state.hand else None,
            dealt=list(state.dealt),
            visited=state.visited.key if state.visited else None,
            short=state.short,
            history=[list(scores) for scores in state.history],
        )


class IkiSetup(BaseModel):
    """Secret until the match is over."""

    start: int
    cards: list[str] = Field(description="In the order of their stacks, from the first pool on")
    fires: list[str] = Field(description="The nagaya of each fire")

    @classmethod
    def of(cls, state: State) -> Self:
        cards = [*(card for card, _ in state.pool), *state.stacks]
        return cls(start=state.start, cards=_keys(cards), fires=list(state.fires))


def _keys(things: Iterable[Card | Building | Ware]) -> list[str]:
    return [thing.key for thing in things]
