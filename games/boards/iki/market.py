"""The cards and buildings on offer."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.scene import Scene, Thing, classes, face_text
from games.rules.iki import housing
from games.rules.iki.deck import Building, Card
from games.rules.iki.goods import NOTHING, Goods
from games.rules.iki.state import Asked


class Lot(NamedTuple):
    thing: Thing
    face: Card | Building
    cost: Goods
    note: str = ""
    coins: int = 0
    salary: Goods = NOTHING  # at its start level


def starters(scene: Scene) -> list[Lot]:
    return [_card(scene, card, 0, 0, Asked.STARTER) for card in scene.state.starters]


def pool(scene: Scene) -> list[Lot]:
    """At the viewer's own prices."""
    state, viewer = scene.state, scene.viewer
    return [
        _card(
            scene,
            card,
            card.cost if viewer is None else housing.hiring_cost(state, viewer, card),
            coins,
            Asked.ACTION,
        )
        for card, coins in state.pool
    ]


def buildings(scene: Scene) -> list[Lot]:
    note = _("Built at the builder’s, or by a card’s ability. It needs a free kobun, and can burn.")
    lots = []
    for building in scene.state.buildings:
        label = _("%(name)s. Costs %(cost)s. %(score)s") % {
            "name": building.name,
            "cost": text.goods_text(building.cost),
            "score": text.building_text(building),
        }
        move = f"building {building.key}" if scene.asks(Asked.BUILDING) else ""
        marks = classes(chosen=building is scene.state.hand)
        thing = scene.thing(f"building-{building.key}", label, move, marks)
        lots.append(Lot(thing, building, building.cost, note))
    return lots


def _card(scene: Scene, card: Card, cost: int, coins: int, when: Asked) -> Lot:
    note = _("Whoever hires it takes the %d mon lying on it.") % coins if coins else ""
    label = f"{card.name}. {face_text(card, scene.state.deck)} {note}".strip()
    move = f"card {card.key}" if scene.asks(when) else ""
    thing = scene.thing(f"card-{card.key}", label, move, classes(chosen=card is scene.state.hand))
    return Lot(thing, card, Goods(mon=cost), note, coins, card.salary[card.level - 1])
