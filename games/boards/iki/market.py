"""The cards and buildings on offer."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.deck_words import name_of
from games.boards.iki.scene import NO_MOVE, Press, Scene, Thing, classes
from games.rules.iki import housing
from games.rules.iki.deck import Building, Card, Deck
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked


class CardLot(NamedTuple):
    card: Card
    deck: Deck
    mon: int  # what it would cost the viewer
    coins: int
    press: Press
    chosen: bool

    @property
    def cost(self) -> Goods:
        return Goods(mon=self.mon)

    @property
    def salary(self) -> Goods:
        """At its start level."""
        return self.card.salary[self.card.level - 1]

    @property
    def gains(self) -> Goods:
        """All that its hirer gets at once."""
        return self.card.bonus.plus(Goods(mon=self.coins))

    @property
    def power(self) -> str:
        return text.power_name(self.card.power) if self.card.power else ""

    @property
    def note(self) -> str:
        words = {"cost": self.mon, "coins": self.coins}
        if self.coins:
            return _("It costs you %(cost)d mon, and comes with %(coins)d mon.") % words
        is_cheaper = self.card.season and self.mon != self.card.cost
        return _("It costs you %(cost)d mon.") % words if is_cheaper else ""

    @property
    def thing(self) -> Thing:
        label = f"{text.named_text(self.card, self.deck)} {self.note}".strip()
        choosing = _("Hire this card") if self.card.season else _("Take this card")
        marks = classes(chosen=self.chosen)
        return Thing(f"card-{self.card.key}", label, self.press, marks, choosing=choosing)


class BuildingLot(NamedTuple):
    building: Building
    press: Press
    chosen: bool

    @property
    def thing(self) -> Thing:
        building = self.building
        label = _("%(name)s. Costs %(cost)s. %(score)s") % {
            "name": name_of(building),
            "cost": text.goods_text(building.cost),
            "score": text.building_text(building),
        }
        marks = classes(chosen=self.chosen)
        return Thing(f"building-{building.key}", label, self.press, marks, choosing=_("Build this"))


class Market(NamedTuple):
    starters: tuple[CardLot, ...]
    pool: tuple[CardLot, ...]
    buildings: tuple[BuildingLot, ...]


def starters(scene: Scene) -> tuple[CardLot, ...]:
    return tuple(_card_lot(scene, card, 0, 0, Asked.STARTER) for card in scene.state.starters)


def pool(scene: Scene, viewer: int | None) -> tuple[CardLot, ...]:
    """The cards for hire, at the viewer's own prices."""
    state, lots = scene.state, []
    for card, coins in state.pool:
        mon = card.cost if viewer is None else housing.hiring_cost(state, viewer, card)
        lots.append(_card_lot(scene, card, mon, coins, Asked.ACTION))
    return tuple(lots)


def buildings(scene: Scene) -> tuple[BuildingLot, ...]:
    is_asked, lots = scene.asks(Asked.BUILDING), []
    for building in scene.state.buildings:
        press = scene.press(f"building {building.key}") if is_asked else NO_MOVE
        lots.append(BuildingLot(building, press, building is scene.state.hand))
    return tuple(lots)


def _card_lot(scene: Scene, card: Card, mon: int, coins: int, when: Asked) -> CardLot:
    press = scene.press(f"card {card.key}") if scene.asks(when) else NO_MOVE
    return CardLot(card, scene.state.deck, mon, coins, press, card is scene.state.hand)
