"""Plans: what a correspondence player has chosen beforehand, so that nobody waits for them.

A game lists the decisions that a seat has ahead of it. A plan for one is a ranking of its orders,
or the wish to be asked. It is checked when the decision comes, and is played only if it settles all
of it. Either way it then lapses, unless its player keeps it for every time.

Like `turns.py`, this changes a locked match in memory, and `services` then stores it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from games.matches.changes import Change
from games.matches.models import Match, Seat
from games.rules.game import Decision
from okiya_site.common.refusals import Invalid, TooLate


@dataclass(frozen=True)
class Plan:
    """What one seat has said about one decision, which may be nothing yet."""

    decision: Decision
    ranking: tuple[str, ...]
    asks: bool  # the player would rather be asked
    repeats: bool

    @property
    def usable(self) -> list[str]:
        """The ranked orders that can still be carried out."""
        orders, taken = self.decision.orders, self.decision.taken
        return [order for order in self.ranking if order in orders and order not in taken]

    @property
    def lacking(self) -> int:
        """How many more orders would make it certain, as things stand."""
        return max(self.decision.needed - len(self.usable), 0)

    @property
    def is_wanted(self) -> bool:
        """Whether to urge its player to go on with it now."""
        decision = self.decision
        return decision.is_next and bool(self.lacking) and not (self.asks or decision.is_asked)

    @property
    def has_failed(self) -> bool:
        return self.decision.is_asked and bool(self.ranking and self.lacking)


def of(seat: Seat) -> list[Plan]:
    """Return a plan for each decision that lies ahead of this seat. They are for its eyes only."""
    match = seat.match
    if not _has_plans(match) or not match.is_playing or seat.left_by:
        return []
    ahead = match.terms.rules.decisions_ahead(match.load(), seat.number)
    return [_plan(seat, decision) for decision in ahead]


def _plan(seat: Seat, decision: Decision) -> Plan:
    ranking = tuple(order for order in seat.orders if decision_of(order) == decision.name)
    repeats = seat.repeats_orders and decision.can_repeat
    return Plan(decision, ranking, decision.name in seat.asks_for, repeats)


def decision_of(order: str) -> str:
    return order.partition(" ")[0]


def _has_plans(match: Match) -> bool:
    return match.terms.rules.has_plans and not match.terms.is_live


# Making a plan


def find(seat: Seat, name: str, version: int | None) -> Plan:
    """Return the plan that a player means to change, having last seen this version of the match."""
    plan = next((plan for plan in of(seat) if plan.decision.name == name), None)
    if not plan:
        raise Invalid(_("That cannot be chosen beforehand."))
    if plan.decision.can_repeat and version is not None and seat.chose_at_version > version:
        raise TooLate(_("That choice has already been made, so your plan was not changed."))
    return plan


def rank(seat: Seat, plan: Plan, order: str, ranked: bool | None) -> None:
    """Put an order last in the ranking, or take it out. None switches."""
    ranking = list(plan.ranking)
    if order not in ranking and ranked is not False:
        ranking.append(order)
    elif not ranked:
        ranking = [each for each in ranking if each != order]
    replace(seat, plan, ranking)


def replace(
    seat: Seat,
    plan: Plan,
    ranking: Sequence[str],
    *,
    asks: bool = False,
    repeats: bool | None = None,
) -> None:
    """Put another plan in this one's place. With `repeats` None, that setting stays."""
    decision = plan.decision
    if not set(ranking) <= {*decision.orders, *plan.ranking}:
        raise Invalid(_("That cannot be chosen beforehand."))
    if len(set(ranking)) < len(ranking):
        raise Invalid(_("A choice can be ranked only once."))
    if ranking and asks:
        raise Invalid(_("Either put your choices in order, or choose when your turn comes."))
    if repeats and not decision.can_repeat:
        raise Invalid(_("That plan cannot be repeated."))
    seat.orders = [*(order for order in seat.orders if order not in plan.ranking), *ranking]
    seat.asks_for = [name for name in seat.asks_for if name != decision.name]
    if asks:
        seat.asks_for.append(decision.name)
    if decision.can_repeat and repeats is not None:
        seat.repeats_orders = repeats


# When its time comes


def due(match: Match) -> Plan | None:
    """Return the plan for what a person is being asked now, if that can be planned."""
    if not (_has_plans(match) and match.mover) or match.is_bots_turn:
        return None
    return next((plan for plan in of(match.mover) if plan.decision.is_asked), None)


def follow(match: Match) -> Sequence[str]:
    """Return the moves that the mover has planned for now, and note them so that they are told."""
    if not (match.mover and (plan := due(match))) or plan.lacking:
        return ()
    orders = plan.usable[: plan.decision.needed]
    followed = {"name": plan.decision.name, "occasion": plan.decision.occasion, "orders": orders}
    match.mover.followed_plans = [*match.mover.followed_plans, followed]
    return match.terms.rules.moves_for(match.load(), orders)


def lapse(match: Match, before: Any) -> None:
    """Drop the plans whose decisions have passed since that state, however they were made."""
    if not _has_plans(match):
        return
    game = match.terms.rules
    for seat in match.people:
        ahead = {(d.name, d.occasion) for d in game.decisions_ahead(match.load(), seat.number)}
        for decision in game.decisions_ahead(before, seat.number):
            if (decision.name, decision.occasion) in ahead:
                continue
            if decision.can_repeat:
                seat.chose_at_version = match.version
            if not (plan := _plan(seat, decision)).repeats:
                replace(seat, plan, ())


def join(seat: Seat, change: Change, now: datetime) -> Change:
    """If the turn has come straight back to the player who has just acted, their visit goes on.

    They get no notice of it, unless they leave without moving.
    """
    match = seat.match
    if change is not Change.NEW_TURN or match.mover is not seat or not _has_plans(match):
        return change
    match.clock = match.clock.remind_later(now)
    return Change.SAME_PLAYER
