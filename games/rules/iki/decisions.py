"""The two choices that fall between a player's turns, and so can be planned at the end of one.

An order is `way 3` for a Way of Life, or `unfed salt-peddler` for a card to give up at a closing.
The second names a card and not its house, because a rival may swap it meanwhile.
"""

from collections.abc import Sequence

from games.rules.errors import gettext_noop
from games.rules.game import Decision
from games.rules.iki import closing
from games.rules.iki.calendar import CLOSINGS, NEW_YEAR
from games.rules.iki.moves import END
from games.rules.iki.state import Asked, State

WAY, UNFED = "way", "unfed"


def ahead(state: State, seat: int) -> list[Decision]:
    return [decision for decision in (_feeding(state, seat), _way(state, seat)) if decision]


def moves_for(state: State, orders: Sequence[str]) -> list[str]:
    if state.asked is Asked.WAY:
        return list(orders)
    houses = {f"{UNFED} {card.key}": house for house, card in state.cards().items()}
    return [*(f"house {houses[order]}" for order in orders), END]


def _way(state: State, seat: int) -> Decision | None:
    has_claimed = state.players[seat].slot is not None
    if (month := state.month + has_claimed) >= NEW_YEAR:
        return None
    is_under_way = state.asked is Asked.WAY and not has_claimed
    earlier = state.queue.index(seat) if is_under_way else _likely_to_choose_before(state, seat)
    taken = [player.slot for player in state.players if player.slot and is_under_way]
    return Decision(
        name=WAY,
        occasion=month,
        orders=tuple(f"{WAY} {slot}" for slot in state.slots),
        taken=tuple(f"{WAY} {slot}" for slot in taken),
        needed=earlier + 1,
        is_next=is_under_way or _has_had_turn(state, seat),
        is_asked=is_under_way and seat == state.seat,
        can_repeat=True,
        misfit=gettext_noop("Other players have taken all of your choices."),
    )


def _likely_to_choose_before(state: State, seat: int) -> int:
    """Those ahead in fire order, and those who would get ahead by gaining 1 power this month."""
    place, power = state.fire_order.index(seat), state.players[seat].goods.fire
    return place + sum(
        state.players[rival].goods.fire + 1 >= power and not _has_had_turn(state, rival)
        for rival in state.fire_order[place + 1 :]
    )


def _feeding(state: State, seat: int) -> Decision | None:
    if state.month not in CLOSINGS:
        return None
    cards, is_feeding = state.cards(seat).values(), closing.is_feeding(state)
    if not is_feeding:
        short = closing.rice_short(state, seat)
    elif seat == state.seat:
        short = state.short
    elif seat in state.queue:
        short = max(len(cards) - state.players[seat].goods.rice, 0)
    else:
        return None
    return Decision(
        name=UNFED,
        occasion=state.month,
        orders=tuple(f"{UNFED} {card.key}" for card in cards),
        needed=short if short < len(cards) else 0,  # without any rice, there is no choice
        is_next=_has_had_turn(state, seat),
        is_asked=is_feeding and seat == state.seat and not state.can_undo,
        misfit=gettext_noop("You must give up more cards than you chose."),
    )


def _has_had_turn(state: State, seat: int) -> bool:
    """This month's turn, or in the draft their pick."""
    return closing.is_feeding(state) or (state.asked is not Asked.WAY and seat not in state.queue)
