"""Changing a player's standing orders, which are played at once if their time has come."""

from collections.abc import Sequence

from games.matches import plans
from games.matches.changes import Change
from games.matches.models import Match
from games.matches.services.locking import after_change, locked, own_seat
from games.matches.services.moves import follow_orders


def rank_order(
    *,
    match_id: int,
    player_id: int | None,
    move: str,
    ranked: bool | None = None,
    version: int | None = None,
) -> Match:
    """Put an order last in the player's plan, or take it out. None switches."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        plans.rank(seat, plans.find(seat, plans.decision_of(move), version), move, ranked)
        return after_change(match, plans.join(seat, follow_orders(match, now), now))


def set_plan(
    *,
    match_id: int,
    player_id: int | None,
    version: int | None,
    name: str,
    ranking: Sequence[str] = (),
    asks: bool = False,
    repeats: bool | None = None,
) -> Match:
    """Replace the player's plan for the decision of that name. By default, it is cleared."""
    with locked(match_id) as (match, now):
        seat = own_seat(match, player_id)
        plans.replace(seat, plans.find(seat, name, version), ranking, asks=asks, repeats=repeats)
        return after_change(match, plans.join(seat, follow_orders(match, now), now))


def repeat_orders(*, match_id: int, player_id: int | None, repeats: bool | None = None) -> Match:
    """Keep the standing orders, or use them once. None switches."""
    with locked(match_id) as (match, _now):
        seat = own_seat(match, player_id)
        seat.repeats_orders = not seat.repeats_orders if repeats is None else repeats
        return after_change(match, Change.DETAIL)
