"""The street: its squares with their shops and pawns, and the houses beside them."""

from collections import Counter
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import pictures, text
from games.boards.iki.deck_words import name_of
from games.boards.iki.scene import NO_MOVE, Names, Press, Scene, Thing, classes
from games.boards.iki.year import month_name, season_key
from games.rules.iki import closing, dealing, fire, housing, moves, walking
from games.rules.iki.board import HOUSES_AT, SHOP_AT, SQUARE_OF, SQUARES
from games.rules.iki.calendar import is_fire_near, next_closing, next_fire
from games.rules.iki.deck import Building, Card, Deck, Shop
from games.rules.iki.goods import Goods
from games.rules.iki.state import PLACING, Asked, Tenant

AT_A_CARD = Asked.GROW, Asked.SWAP_FIRST, Asked.SWAP_SECOND, Asked.STARVE
ON_THE_STREET = *PLACING, *AT_A_CARD, Asked.MOVE, Asked.DEAL  # any other question leaves it unlit


class Square(NamedTuple):
    number: int
    deck: Deck
    wares: tuple[text.Described, ...]
    names: Names  # of the players who stand here
    route: walking.Route | None  # the viewer's way here, while they are asked to walk
    beside: tuple[Card, ...]  # the cards that the viewer could then use
    press: Press
    focal: bool

    @property
    def shop(self) -> Shop:
        return SHOP_AT[self.number]

    @property
    def thing(self) -> Thing:
        label = [_("%s.") % text.shop_name(self.shop), self.way, *map(text.sentence, self.wares)]
        if self.names:
            label.append(_("Here: %s.") % ", ".join(self.names))
        words, marks = " ".join(filter(None, label)), classes(focal=self.focal)
        return Thing(f"square-{self.number}", words, self.press, marks, choosing=_("Walk here"))

    @property
    def way(self) -> str:
        return _("%s.") % route_text(self.route) if self.route and self.route.steps else ""

    @property
    def rule(self) -> str:
        if self.shop is Shop.FISH:
            return _(
                "You may buy one fish a season. "
                "At the end, 1, 2, 3 or 4 fish score 3, 6, 10 or 15 IKI."
            )
        if self.shop is Shop.TOBACCO:
            power = text.amount_text("fire", self.deck.pipe_fire)
            return (
                _(
                    "Buy a pipe, a pouch, or one straight after the other. A pipe gives %s. "
                    "If you have any pipe, your pouches score double."
                )
                % power
            )
        if self.shop is Shop.TOWER:
            return _("Firefighting protects your cards, and lets you choose your steps sooner.")
        return _("You may do one of these in a turn.") if len(self.wares) > 1 else ""


class Danger(NamedTuple):
    """The next fire would burn what stands in a house, if it broke out in that row."""

    month: int
    strength: int
    is_near: bool

    @property
    def note(self) -> str:
        words = {"month": month_name(self.month), "strength": self.strength}
        return (
            _(
                "The fire after %(month)s could burn it, unless its owner has "
                "firefighting %(strength)d."
            )
            % words
        )


class EmptyHouse(NamedTuple):
    name: str
    press: Press
    fee: int
    gain: int | None  # the nagaya bonus that the card in hand would add here
    danger: Danger | None  # to what is in hand, if it stood here

    @property
    def is_empty(self) -> bool:
        return True

    @property
    def title(self) -> str:
        return capfirst(text.house_name(self.name))

    @property
    def cost(self) -> Goods:
        return Goods(mon=self.fee)

    @property
    def notes(self) -> list[str]:
        notes = [_("It is empty.")]
        if self.fee:
            notes.append(
                _("It costs %d mon extra. The four corner houses also count as a row.") % self.fee
            )
        if self.gain:
            notes.append(
                _("Here you would score %d IKI more each payday, for cards of the same type.")
                % self.gain
            )
        if self.danger:
            notes.append(self.danger.note)
        return notes

    @property
    def thing(self) -> Thing:
        label = " ".join([_("%s.") % self.title, *self.notes])
        return Thing(f"house-{self.name}", label, self.press, choosing=_("Choose this house"))


class OccupiedHouse(NamedTuple):
    name: str
    press: Press
    deck: Deck
    tenant: Tenant
    owner_name: str
    bonus: int  # its nagaya bonus at the next closing
    danger: Danger | None
    chosen: bool
    asked: Asked | None  # if pressing it would answer that

    @property
    def is_empty(self) -> bool:
        return False

    @property
    def kind(self) -> str:
        return pictures.kind_of(self.tenant.card)

    @property
    def icon(self) -> str:
        return text.icon_of(self.tenant.card)

    @property
    def shown(self) -> text.Described:
        card = self.tenant.card
        return card.ability if isinstance(card, Card) else card

    @property
    def notes(self) -> list[str]:
        _owner, card, level = self.tenant
        words = {"card": name_of(card), "name": self.owner_name, "level": level}
        if isinstance(card, Building):
            notes = [_("%(name)s’s %(card)s.") % words]
        else:
            notes = [_("%(name)s’s %(card)s, at level %(level)d.") % words]
        if self.bonus:
            notes.append(
                _("It scores %d IKI next payday, for neighbours of the same type.") % self.bonus
            )
        if self.danger:
            notes.append(self.danger.note)
        return notes

    @property
    def thing(self) -> Thing:
        where, face = text.house_name(self.name), text.face_text(self.tenant.card, self.deck)
        label = " ".join([*self.notes, _("%s.") % capfirst(where), face])
        choosing = {
            Asked.DEAL: _("Use this card"),
            Asked.GROW: _("Level up this card"),
            Asked.STARVE: _("Give up this card"),
        }.get(self.asked or Asked.SWAP_FIRST, _("Swap this card"))
        marks = classes(chosen=self.chosen)
        return Thing(f"house-{self.name}", label, self.press, marks, choosing=choosing)


House = EmptyHouse | OccupiedHouse


class Street(NamedTuple):
    season: str
    crowds: tuple[tuple[int, tuple[int, ...]], ...]  # each square with pawns on it, and their seats
    squares: tuple[tuple[Square, tuple[House, ...]], ...]  # each with the houses beside it


def street(scene: Scene) -> Street:
    state = scene.state
    routes = walking.shortest_routes(state) if scene.asks(Asked.MOVE) else {}
    bonuses: Counter[str] = Counter()
    if next_closing(state.month):
        for _group, house, iki in closing.nagaya_bonuses(state):
            bonuses[house] += iki
    squares = []
    for number in SQUARES:
        houses = [
            _occupied(scene, name, bonuses[name]) if name in state.houses else _empty(scene, name)
            for name in HOUSES_AT[number]
        ]
        squares.append((_square(scene, number, routes.get(number)), tuple(houses)))
    occupied = sorted({player.square for player in state.players})
    crowds = tuple((number, _pawns(scene, number)) for number in occupied)
    return Street(season_key(state.month), crowds, tuple(squares))


def route_text(route: walking.Route) -> str:
    parts = [ngettext("%d step", "%d steps", route.steps) % route.steps] if route.steps else []
    if route.sandals:
        parts.append(_("costs %s") % text.amount_text("sandals", route.sandals))
    if route.laps:
        parts.append(_("crosses the bridge, so your cards level up"))
    return ", ".join(parts)


def _pawns(scene: Scene, square: int) -> tuple[int, ...]:
    players = scene.state.players
    return tuple(seat for seat, player in enumerate(players) if player.square == square)


def _square(scene: Scene, number: int, route: walking.Route | None) -> Square:
    wares = tuple(offer.ware or offer.deal for offer in dealing.offers(scene.state, number))
    pawns = _pawns(scene, number)
    names = tuple(scene.names[seat] for seat in pawns)
    press = scene.press(route.move) if route else NO_MOVE
    focal = scene.asks(Asked.DEAL) and scene.state.seat in pawns
    cards = scene.state.cards() if press.can else {}
    beside = tuple(cards[house] for house in HOUSES_AT[number] if house in cards)
    return Square(number, scene.state.deck, wares, names, route, beside, press, focal)


def _occupied(scene: Scene, name: str, bonus: int) -> OccupiedHouse:
    state, press = scene.state, NO_MOVE
    if scene.asks(*AT_A_CARD):
        press = scene.press(f"house {name}")
    elif scene.asks(Asked.DEAL) and state.mover.square == SQUARE_OF[name]:
        press = scene.press(f"visit {name}")
    tenant = state.houses[name]
    owner_name, chosen = scene.names[tenant.owner], tenant.card is state.hand
    danger = _danger(name, state.month) if name in scene.at_risk else None
    asked = scene.asked if press.can else None
    return OccupiedHouse(name, press, state.deck, tenant, owner_name, bonus, danger, chosen, asked)


def _empty(scene: Scene, name: str) -> EmptyHouse:
    state, gain, danger = scene.state, None, None
    press = scene.press(f"house {name}") if scene.asks(*PLACING) else NO_MOVE
    if press.can:
        if isinstance(state.hand, Card):
            gain = closing.nagaya_gain(state, state.seat, state.hand, name)
        if name in fire.houses_at_risk(moves.step(state, press.move), nagayas=[name[0]]):
            danger = _danger(name, state.month)
    return EmptyHouse(name, press, housing.house_fee(state, name), gain, danger)


def _danger(house: str, today: int) -> Danger:
    month = next_fire(today)
    assert month is not None
    return Danger(month, fire.strength_at(house, month), is_fire_near(today))
