"""The street: its squares with their shops and pawns, and the houses beside them."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.scene import Scene, Thing, classes, face_text
from games.boards.iki.year import month_name
from games.rules.iki import closing, dealing, fire, housing, moves, walking
from games.rules.iki.board import HOUSES_AT, SHOP_AT, SQUARES, START_LINE
from games.rules.iki.calendar import next_closing, next_fire
from games.rules.iki.deck import Building, Card, Shop
from games.rules.iki.goods import Goods
from games.rules.iki.state import PLACING, Asked, State

PICKING = Asked.GROW, Asked.SWAP_FIRST, Asked.SWAP_SECOND, Asked.STARVE


class House(NamedTuple):
    name: str
    thing: Thing
    marks: str
    notes: list[str]
    at_risk: bool = False
    fee: Goods | None = None
    badge: int = 0  # the nagaya bonus that the card in hand would add here
    face: Card | Building | None = None
    icon: str = ""
    shown: text.Described | None = None
    owner: int | None = None
    level: int = 0


class Square(NamedTuple):
    number: int
    shop: Shop
    thing: Thing
    wares: list[text.Described]
    rule: str
    route: walking.Route | None
    pawns: list[int]
    houses: list[House]


class Street(NamedTuple):
    at_start: list[int]
    squares: list[Square]


def street(scene: Scene) -> Street:
    routes = walking.shortest_routes(scene.state) if scene.asks(Asked.MOVE) else {}
    squares = [_square(scene, number, routes.get(number)) for number in SQUARES]
    return Street(_pawns(scene, START_LINE), squares)


def route_text(route: walking.Route) -> str:
    parts = [ngettext("%d step", "%d steps", route.steps) % route.steps] if route.steps else []
    if route.sandals:
        parts.append(_("costs %s") % text.amount_text("sandals", route.sandals))
    if route.laps:
        parts.append(_("crosses the start line, so your cards grow"))
    return ", ".join(parts)


def _pawns(scene: Scene, square: int) -> list[int]:
    return [seat for seat, player in enumerate(scene.state.players) if player.square == square]


def _square(scene: Scene, number: int, route: walking.Route | None) -> Square:
    state, shop, pawns = scene.state, SHOP_AT[number], _pawns(scene, number)
    wares: list[text.Described] = [o.ware or o.deal for o in dealing.offers(state, number)]
    label = [_("Square %(number)d, %(shop)s.") % {"number": number, "shop": text.shop_name(shop)}]
    if route and route.steps:
        label.append(_("%s.") % route_text(route))
    label += map(text.sentence, wares)
    if pawns:
        label.append(_("Here: %s.") % ", ".join(scene.names[seat] for seat in pawns))
    marks = classes(focal=scene.asks(Asked.DEAL) and scene.viewer in pawns)
    thing = scene.thing(f"square-{number}", " ".join(label), route.move if route else "", marks)
    houses = [_house(scene, house, number) for house in HOUSES_AT[number]]
    return Square(number, shop, thing, wares, _shop_rule(scene, shop), route, pawns, houses)


def _shop_rule(scene: Scene, shop: Shop) -> str:
    if shop is Shop.FISH:
        return _("One fish a season. Fish of 1, 2, 3 or 4 seasons score 3, 6, 10 or 15 IKI.")
    if shop is Shop.TOBACCO:
        power = text.amount_text("fire", scene.state.deck.pipe_fire)
        return _("Buy either or both. A pipe gives %s, and doubles your pouches once.") % power
    if shop is Shop.TOWER:
        return _("Fire power guards your cards from fires, and lets you choose your way earlier.")
    return _("One deal a visit.")


def _house(scene: Scene, name: str, square: int) -> House:
    state = scene.state
    move = f"house {name}" if scene.asks(*PLACING, *PICKING) else ""
    if name not in state.houses:
        return _vacant(scene, name, move)
    owner, card, level = state.houses[name]
    if scene.asks(Asked.DEAL) and state.mover.square == square:
        move = f"visit {name}"
    words = {"house": name, "card": card.name, "name": scene.names[owner], "level": level}
    shown: text.Described
    if isinstance(card, Card):
        notes = [_("%(house)s: %(name)s’s %(card)s, at level %(level)d.") % words]
        icon, kind, shown = text.TYPE_ICONS[card.type], card.type.value, card.ability
    else:
        notes = [_("%(house)s: %(name)s’s %(card)s.") % words]
        icon, kind, shown = "iki-building", "building", card
    bonus = sum(iki for _group, house, iki in closing.nagaya_bonuses(state) if house == name)
    if bonus and next_closing(state.month):
        notes.append(_("Nagaya bonus at the next closing: %d IKI.") % bonus)
    if at_risk := name in scene.at_risk:
        notes.append(_fire_note(scene, name))
    marks = classes(chosen=card is state.hand)
    thing = scene.thing(
        f"house-{name}", " ".join([*notes, face_text(card, state.deck)]), move, marks
    )
    return House(
        name,
        thing,
        f"iki-{kind} owner-{owner}",
        notes,
        at_risk,
        face=card,
        icon=icon,
        shown=shown,
        owner=owner,
        level=level,
    )


def _vacant(scene: Scene, name: str, move: str) -> House:
    state, gain, at_risk = scene.state, 0, False
    notes = [_("%s: an empty house.") % name]
    if fee := housing.house_fee(state, name):
        notes.append(_("A corner house costs %d mon more, and is in two groups.") % fee)
    if scene.asks(*PLACING) and state.hand and not scene.why_not(move):
        if isinstance(state.hand, Card):
            gain = closing.nagaya_gain(state, state.seat, state.hand, name)
            notes.append(_("Nagaya bonus here: %d IKI more at each closing.") % gain)
        if at_risk := name in fire.houses_at_risk(_placed(scene, name)):
            notes.append(_fire_note(scene, name))
    thing = scene.thing(f"house-{name}", " ".join(notes), move)
    marks = classes(vacant=True, corner=fee)
    return House(name, thing, marks, notes, at_risk, Goods(mon=fee) if fee else None, gain)


def _placed(scene: Scene, house: str) -> State:
    return moves.step(scene.state, f"house {house}")


def _fire_note(scene: Scene, house: str) -> str:
    month = next_fire(scene.state.month)
    assert month is not None
    words = {"month": month_name(month), "strength": fire.strength_at(house, month)}
    return (
        _("The fire after %(month)s could burn it: fire power %(strength)d is safe here.") % words
    )
