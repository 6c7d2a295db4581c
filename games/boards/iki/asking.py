"""What the viewer is being asked, in plain words, and the offers that answer it."""

from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.deck_words import name_of
from games.boards.iki.scene import Press, Scene, Thing
from games.boards.iki.street import route_text
from games.boards.iki.year import month_name, slot_name
from games.matches.rendering import Display
from games.rules.iki import dealing, moves, walking
from games.rules.iki.board import HOUSES_AT, SHOP_AT
from games.rules.iki.calendar import NEW_YEAR
from games.rules.iki.deck import Card, Deal, Effect, Shop
from games.rules.iki.events import TURN_ENDS, Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked


class Offer(NamedTuple):
    press: Press
    title: str
    shown: text.Described | None
    note: str
    card: Card | None = None

    @property
    def explanation(self) -> str:
        """Words for the deals whose pictures do not speak for themselves."""
        deal = self.shown
        return text.deal_text(deal) if isinstance(deal, Deal) and (deal.effect or deal.per) else ""

    @property
    def thing(self) -> Thing:
        details = [text.sentence(self.shown) if self.shown else "", self.note]
        words = {"offer": self.title, "details": " ".join(filter(None, details))}
        id = "offer-" + "-".join(self.press.move.replace("+", "").split())
        return Thing(id, _("%(offer)s: %(details)s") % words, self.press, readable=False)


class Question:
    """What the scene asks of its viewer. It needs no match."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.state = scene, scene.state
        legal = moves.legal_moves(self.state) if scene.asked else []
        self.may_undo = bool(scene.asked) and self.state.can_undo
        self.may_end = moves.END in legal
        self.only_end = legal == [moves.END]
        self.unconfirmed = self.may_end and self.may_undo

    @property
    def headline(self) -> str:
        return self._question[0]

    @property
    def prompt(self) -> str:
        return " ".join(filter(None, [self._done_for_you, self._question[1]]))

    @property
    def _done_for_you(self) -> str:
        """The steps that were taken without asking, since the viewer last chose anything."""
        state, told = self.state, []
        for event in takewhile(lambda event: event.kind not in TURN_ENDS, reversed(state.log)):
            if event.kind in (Kind.SHOP, Kind.VISIT):
                break
            if event.kind is Kind.MOVE and not (
                state.previous and state.previous.asked is Asked.MOVE
            ):
                steps = slot_name(str(event.number))
                told.append(_("You had no sandal to go further, so you walked %s.") % steps)
            elif event.kind is Kind.INCOME and not self.may_undo:
                told.append(_("You could not hire a card, so you took income."))
        return " ".join(reversed(told))

    @cached_property
    def _question(self) -> tuple[str, str]:
        """A headline, and what to do."""
        state = self.state
        held = name_of(state.hand) if state.hand else ""
        match state.asked:
            case Asked.STARTER:
                return _("Choose your first card"), _(
                    "It is free, and pays you a salary each season."
                )
            case Asked.STARTER_HOUSE:
                return _("Place the %s") % held, _(
                    "Choose a highlighted house at either end of the street."
                )
            case Asked.WAY:
                return _("Choose how far to walk"), _("The shortest walk goes first.")
            case Asked.ACTION:
                return _("Hire a card, or take income"), _("Then you walk %s.") % slot_name(
                    state.mover.slot or ""
                )
            case Asked.HIRE_HOUSE:
                return _("Place the %s") % held, _(
                    "Choose a highlighted house. Cards of the same type in a row score points."
                )
            case Asked.MOVE if state.month == NEW_YEAR:
                return _("New Year: go anywhere"), _("Choose one last shop to use.")
            case Asked.MOVE:
                return _("Walk to a highlighted shop"), _(
                    "You walk %s, and one more for each sandal. "
                    "Crossing the bridge levels up your cards."
                ) % slot_name(state.mover.slot or "")
            case Asked.DEAL:
                place = _("You are at %s") % text.the_shop(SHOP_AT[state.mover.square])
                if self.only_end:
                    return place, _("There is nothing more that you can do here.")
                if self._done_for_you:  # which leaves a phone no room for more
                    return place, ""
                return place, _("Use the shop and one card here, if you wish.")
            case Asked.GROW:
                return _("Level up one of your cards"), _(
                    "After level 3, a card retires: it still pays you, and needs no more rice."
                )
            case Asked.SWAP_FIRST:
                return _("Swap two cards"), _("Choose the first. You may move anyone’s cards.")
            case Asked.SWAP_SECOND:
                return _("Swap two cards"), _("Choose the card to swap with the %s.") % held
            case Asked.BUILDING:
                return _("Choose a building"), _("It scores at the end of the game.")
            case Asked.BUILDING_HOUSE:
                return _("Place the %s") % held, _("Choose a highlighted house.")
            case Asked.STARVE:
                return _("You are short of rice"), ngettext(
                    "Choose %d of your cards to give up. It leaves the game.",
                    "Choose %d of your cards to give up. They leave the game.",
                    state.short,
                ) % state.short
        return _("Is that your choice?"), _("Confirm it, or undo it and choose again.")

    @property
    def offers(self) -> tuple[Offer, ...]:
        if self.scene.asks(Asked.ACTION):
            return (self._offer("income", _("Take income"), Goods(mon=self.state.deck.income)),)
        if self.scene.asks(Asked.MOVE):
            return tuple(self._lap(r) for r in walking.routes(self.state) if "+" in r.move)
        if self.scene.asks(Asked.DEAL):
            return (*self._shop_offers(), *self._visits())
        return ()

    def _offer(self, move: str, title: str, shown: text.Described | None, note: str = "") -> Offer:
        return Offer(self.scene.press(move), title, shown, note)

    def _lap(self, route: walking.Route) -> Offer:
        title = _("Once more round the street, to %s") % text.the_shop(SHOP_AT[route.square])
        return self._offer(route.move, title, None, route_text(route))

    def _shop_offers(self) -> list[Offer]:
        state, found = self.state, []
        shop = SHOP_AT[state.mover.square]
        if shop is not Shop.TOBACCO and self._has_dealt("shop"):
            return []
        for move, deal, ware in dealing.offers(state, state.mover.square):
            if move in state.dealt:
                continue
            if ware:
                found.append(self._offer(move, name_of(ware), ware, self._ware_note(deal)))
            else:
                title = _("Build") if deal.effect is Effect.BUILD else text.shop_name(shop)
                found.append(self._offer(move, title, deal))
        return found

    def _ware_note(self, deal: Deal) -> str:
        if deal.take.fire:
            return _("+%s, doubles pouch points") % text.goods_text(deal.take)
        return _("Scores at the end")

    def _visits(self) -> list[Offer]:
        if self._has_dealt("visit"):
            return []
        cards = self.state.cards()
        houses = [house for house in HOUSES_AT[self.state.mover.square] if house in cards]
        return [self._visit(house, cards[house]) for house in houses]

    def _visit(self, house: str, card: Card) -> Offer:
        owner, note = self.state.houses[house].owner, ""
        if owner != self.state.seat and self.state.month != NEW_YEAR:
            note = _("It will level up.")
        return Offer(self.scene.press(f"visit {house}"), name_of(card), card.ability, note, card)

    def _has_dealt(self, verb: str) -> bool:
        return any(move.startswith(verb) for move in self.state.dealt)


class Asking(Question):
    """In a match, where the viewer may be waiting, watching or stepping back instead."""

    def __init__(self, scene: Scene, display: Display, latest: str) -> None:
        super().__init__(scene)
        self.display = display
        self.latest = latest  # what has just happened
        # It changes whenever the viewer has something new to look at.
        self.question = f"{self.state.asked}-{self.display.step}" if scene.asked else ""

    @property
    def headline(self) -> str:
        if self.scene.asked:
            return super().headline
        if self.display.at_present:
            return self.display.headline
        return _("Replay: %s") % month_name(self.state.month)

    @property
    def prompt(self) -> str:
        if self.scene.asked:
            return super().prompt
        if self.display.at_present and self.display.match.annulled_at:
            return _("Its result does not count.")
        if self.display.at_present and not self.display.match.is_playing:
            over = self.state.asked is Asked.OVER
            return self.display.ending or (
                _("The game is over, and the scores are final.") if over else ""
            )
        return self.latest or _("The year begins with each player choosing a first card.")
