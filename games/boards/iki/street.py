"""The street: its squares with their shops and pawns, and the houses beside them."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import pictures, text
from games.boards.iki.scene import NO_MOVE, Names, Press, Scene, Thing, classes
from games.boards.iki.year import month_name
from games.rules.iki import closing, dealing, fire, housing, moves, walking
from games.rules.iki.board import HOUSES_AT, SHOP_AT, SQUARE_OF, SQUARES, START_LINE
from games.rules.iki.calendar import next_closing, next_fire
from games.rules.iki.deck import Building, Card, Deck, Shop
from games.rules.iki.goods import Goods
from games.rules.iki.state import PLACING, Asked, Tenant

AT_A_HOUSE = *PLACING, Asked.GROW, Asked.SWAP_FIRST, Asked.SWAP_SECOND, Asked.STARVE
ON_THE_STREET = *AT_A_HOUSE, Asked.MOVE, Asked.DEAL  # any other question leaves it unlit


class Square(NamedTuple):
    number: int
    deck: Deck
    wares: tuple[text.Described, ...]
    pawns: tuple[int, ...]
    names: Names  # of those pawns alone
    route: walking.Route | None  # the viewer's way here, while they are asked to walk
    press: Press
    focal: bool

    @property
    def shop(self) -> Shop:
        return SHOP_AT[self.number]

    @property
    def thing(self) -> Thing:
        words = {"number": self.number, "shop": text.shop_name(self.shop)}
        label = [_("Square %(number)d, %(shop)s.") % words]
        if self.route and self.route.steps:
            label.append(_("%s.") % route_text(self.route))
        label += map(text.sentence, self.wares)
        if self.names:
            label.append(_("Here: %s.") % ", ".join(self.names))
        marks = classes(focal=self.focal)
        return Thing(f"square-{self.number}", " ".join(label), self.press, marks)

    @property
    def rule(self) -> str:
        if self.shop is Shop.FISH:
            return _("One fish a season. Fish of 1, 2, 3 or 4 seasons score 3, 6, 10 or 15 IKI.")
        if self.shop is Shop.TOBACCO:
            power = text.amount_text("fire", self.deck.pipe_fire)
            return _("Buy either or both. A pipe gives %s, and doubles your pouches once.") % power
        if self.shop is Shop.TOWER:
            return _(
                "Fire power guards your cards from fires, and lets you choose your way earlier."
            )
        return _("One deal a visit.")


class EmptyHouse(NamedTuple):
    name: str
    press: Press
    fee: int
    gain: int | None  # the nagaya bonus that the card in hand would add here
    fire_month: int | None  # of the fire that could burn what is in hand, if it stood here

    @property
    def is_empty(self) -> bool:
        return True

    @property
    def cost(self) -> Goods:
        return Goods(mon=self.fee)

    @property
    def notes(self) -> list[str]:
        notes = [_("%s: an empty house.") % self.name]
        if self.fee:
            notes.append(_("A corner house costs %d mon more, and is in two groups.") % self.fee)
        if self.gain is not None:
            notes.append(_("Nagaya bonus here: %d IKI more at each closing.") % self.gain)
        if self.fire_month:
            notes.append(_fire_note(self.name, self.fire_month))
        return notes

    @property
    def thing(self) -> Thing:
        return Thing(f"house-{self.name}", " ".join(self.notes), self.press)


class OccupiedHouse(NamedTuple):
    name: str
    press: Press
    deck: Deck
    tenant: Tenant
    owner_name: str
    bonus: int  # its nagaya bonus at the next closing
    fire_month: int | None  # of the fire that could burn it
    chosen: bool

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
        words = {"house": self.name, "card": card.name, "name": self.owner_name, "level": level}
        if isinstance(card, Building):
            notes = [_("%(house)s: %(name)s’s %(card)s.") % words]
        else:
            notes = [_("%(house)s: %(name)s’s %(card)s, at level %(level)d.") % words]
        if self.bonus:
            notes.append(_("Nagaya bonus at the next closing: %d IKI.") % self.bonus)
        if self.fire_month:
            notes.append(_fire_note(self.name, self.fire_month))
        return notes

    @property
    def thing(self) -> Thing:
        label = " ".join([*self.notes, text.face_text(self.tenant.card, self.deck)])
        return Thing(f"house-{self.name}", label, self.press, classes(chosen=self.chosen))


House = EmptyHouse | OccupiedHouse


class Street(NamedTuple):
    at_start: tuple[int, ...]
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
    return Street(_pawns(scene, START_LINE), tuple(squares))


def route_text(route: walking.Route) -> str:
    parts = [ngettext("%d step", "%d steps", route.steps) % route.steps] if route.steps else []
    if route.sandals:
        parts.append(_("costs %s") % text.amount_text("sandals", route.sandals))
    if route.laps:
        parts.append(_("crosses the start line, so your cards grow"))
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
    return Square(number, scene.state.deck, wares, pawns, names, route, press, focal)


def _occupied(scene: Scene, name: str, bonus: int) -> OccupiedHouse:
    state, press = scene.state, NO_MOVE
    if scene.asks(*AT_A_HOUSE):
        press = scene.press(f"house {name}")
    elif scene.asks(Asked.DEAL) and state.mover.square == SQUARE_OF[name]:
        press = scene.press(f"visit {name}")
    tenant = state.houses[name]
    owner_name, chosen = scene.names[tenant.owner], tenant.card is state.hand
    fire_month = next_fire(state.month) if name in scene.at_risk else None
    return OccupiedHouse(name, press, state.deck, tenant, owner_name, bonus, fire_month, chosen)


def _empty(scene: Scene, name: str) -> EmptyHouse:
    state, gain, fire_month = scene.state, None, None
    press = scene.press(f"house {name}") if scene.asks(*AT_A_HOUSE) else NO_MOVE
    if press.can:
        if isinstance(state.hand, Card):
            gain = closing.nagaya_gain(state, state.seat, state.hand, name)
        if name in fire.houses_at_risk(moves.step(state, press.move), nagayas=[name[0]]):
            fire_month = next_fire(state.month)
    return EmptyHouse(name, press, housing.house_fee(state, name), gain, fire_month)


def _fire_note(house: str, month: int) -> str:
    words = {"month": month_name(month), "strength": fire.strength_at(house, month)}
    return (
        _("The fire after %(month)s could burn it: fire power %(strength)d is safe here.") % words
    )
