"""A correspondence player's plans, in words and buttons. Nobody else's page has any of this."""

from typing import Any, NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki.deck_words import name_of
from games.boards.iki.scene import NO_MOVE
from games.boards.iki.text import joined
from games.boards.iki.year import Slot, month_name, slot_name
from games.matches.plans import Plan
from games.matches.rendering import Display
from games.rules.iki.board import SHOP_AT, square_after
from games.rules.iki.decisions import UNFED, WAY
from games.rules.iki.state import FLEX, State


class Option(NamedTuple):
    order: str
    label: str
    place: int  # in the ranking, or 0
    is_open: bool  # whether pressing it would do anything
    slot: Slot | None = None


class Panel:
    """One plan. Each kind adds its own words and options."""

    def __init__(self, plan: Plan, state: State, seat: int) -> None:
        self.plan, self.decision, self.state, self.seat = plan, plan.decision, state, seat
        self.month = month_name(plan.decision.occasion)

    def _option(self, order: str, label: str, slot: Slot | None = None) -> Option:
        ranking, decision = self.plan.ranking, self.decision
        place = ranking.index(order) + 1 if order in ranking else 0
        # Once the question has come, it is answered on the board.
        is_open = bool(place) or not (order in decision.taken or decision.is_asked)
        return Option(order, label, place, is_open, slot)

    @property
    def may_repeat(self) -> bool:
        """Whether there is anything to keep for every month."""
        plan = self.plan
        return self.decision.can_repeat and bool(plan.ranking or plan.asks or plan.repeats)

    @property
    def ranking(self) -> str:
        is_way = self.decision.name == WAY
        pair = _("%(first)s, or else %(second)s") if is_way else _("%(first)s, then %(second)s")
        return joined(pair, (_name(order, self.state) for order in self.plan.ranking))


class WayPanel(Panel):
    @property
    def title(self) -> str:
        plan, words = self.plan, {"month": self.month, "ranking": self.ranking}
        if plan.asks and plan.repeats:
            return _("You will be asked for your steps every month")
        if plan.asks:
            return _("You will be asked for your steps in %(month)s") % words
        if plan.is_wanted and self.decision.occasion > self.state.month:
            return _("Choose next month’s steps now, so that nobody waits for you")
        if plan.is_wanted:
            return _("Choose this month’s steps now, so that nobody waits for you")
        if not plan.ranking:
            return _("Plan your steps for %(month)s") % words
        if plan.repeats:
            return _("Your plan for every month: %(ranking)s") % words
        return _("Your plan for %(month)s: %(ranking)s") % words

    @property
    def advice(self) -> str:
        plan, earlier = self.plan, self.decision.needed - 1
        if self.decision.is_asked:
            return _("It is time to choose, so do that on the board.")
        if plan.asks:
            return _("You will see the new cards first. To plan after all, pick your favourite.")
        if not plan.lacking:
            return _("You get the first of these that is free. If none is, you are asked.")
        if plan.ranking:
            return (
                ngettext(
                    "Pick %d more, in case someone takes your choice.",
                    "Pick %d more, in case someone takes your choice.",
                    plan.lacking,
                )
                % plan.lacking
            )
        if not earlier:
            return _("You choose first, so one pick should do. The shortest walk goes first.")
        return ngettext(
            "Pick %(needed)d of these, your favourite first. "
            "%(earlier)d player may choose before you.",
            "Pick %(needed)d of these, your favourite first. "
            "%(earlier)d players may choose before you.",
            earlier,
        ) % {"earlier": earlier, "needed": self.decision.needed}

    @property
    def options(self) -> list[Option]:
        slots = [self._slot(order) for order in self.decision.orders]
        return [self._option(f"{WAY} {slot.key}", slot.thing.label, slot) for slot in slots]

    def _slot(self, order: str) -> Slot:
        """Where it leads is known only once this month's walk is over."""
        key, square = _target(order), self.state.players[self.seat].square
        if key == FLEX or not self.decision.is_next:
            return Slot(key, NO_MOVE)
        return Slot(key, NO_MOVE, leads_to=SHOP_AT[square_after(square, int(key))])


class FeedingPanel(Panel):
    @property
    def title(self) -> str:
        if self.plan.asks:
            return _("You will be asked which cards to give up")
        if self.plan.is_wanted or not self.plan.ranking:
            return _("You will be short of rice. Choose now which cards to give up")
        return _("If rice is short, you give up: %s") % self.ranking

    @property
    def advice(self) -> str:
        if self.decision.is_asked:
            return _("It is time to choose, so do that on the board.")
        if not (lacking := self.plan.lacking):
            return _("Only as many as needed are given up. If that takes more, you are asked.")
        return (
            ngettext(
                "Pick %d card. It leaves the game on payday, if you are still short.",
                "Pick %d cards. They leave the game on payday, if you are still short.",
                lacking,
            )
            % lacking
        )

    @property
    def options(self) -> list[Option]:
        return [self._option(order, _name(order, self.state)) for order in self.decision.orders]


class Planning:
    """Where the viewer's plans stand on the page, and what there is to tell about them."""

    def __init__(self, display: Display) -> None:
        assert display.seat
        state, seat = display.present, display.seat
        self.in_dock: list[Panel] = []  # those that come next, once the viewer's turn is over
        self.aside: list[Panel] = []
        self.notes = [_followed(followed, state) for followed in seat.followed_plans]
        self.turns_confirmed = sum(followed["name"] == UNFED for followed in seat.followed_plans)
        for plan in display.plans:
            kind = WayPanel if plan.decision.name == WAY else FeedingPanel
            panel = kind(plan, state, seat.number)
            if plan.has_failed:
                words = {"ranking": panel.ranking, "reason": _(plan.decision.misfit)}
                self.notes.append(
                    _("Your plan (%(ranking)s) could not be used. %(reason)s") % words
                )
            if plan.ranking or plan.asks or (plan.decision.needed and not plan.decision.is_asked):
                is_docked = plan.decision.is_next and display.may_keep_others_waiting
                (self.in_dock if is_docked else self.aside).append(panel)
        self.opened = next((panel for panel in self.in_dock if panel.plan.is_wanted), None)


def _followed(followed: dict[str, Any], state: State) -> str:
    names = [_name(order, state) for order in followed["orders"]]
    words = {"month": month_name(followed["occasion"]), "what": get_text_list(names, _("and"))}
    if followed["name"] == WAY:
        return _("As you planned, you took %(what)s for %(month)s.") % words
    return _("As you planned, you gave up your %(what)s after %(month)s.") % words


def _name(order: str, state: State) -> str:
    target = _target(order)
    return slot_name(target) if order.startswith(WAY) else name_of(state.deck.cards[target])


def _target(order: str) -> str:
    return order.partition(" ")[2]
