"""What cards, buildings and shops say, made from their data so that it cannot disagree with it.

Everything here is plain text, in which a host's names are not yet escaped.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.boards.iki.caching import cache_per_language
from games.boards.iki.deck_words import name_of
from games.rules.iki.board import NAGAYAS, SHOP_AT, SQUARE_OF
from games.rules.iki.deck import (
    TOP_LEVEL,
    Building,
    Card,
    CardType,
    Deal,
    Deck,
    Effect,
    Per,
    Power,
    Season,
    Shop,
    Ware,
)
from games.rules.iki.goods import NOTHING, Goods

Described = Goods | Deal | Building | Ware

GOOD_ICONS = {
    "iki": "iki-iki",
    "mon": "iki-mon",
    "rice": "iki-rice",
    "sandals": "iki-sandal",
    "lumber": "iki-lumber",
    "koban": "iki-koban",
    "fire": "iki-power",
}
EFFECT_ICONS = {Effect.GROW: "iki-grow", Effect.SWAP: "iki-swap", Effect.BUILD: "iki-building"}
TYPE_ICONS = {
    CardType.STREET_MERCHANT: "type-merchant",
    CardType.ARTISAN: "type-artisan",
    CardType.SHOP_SELLER: "type-seller",
    CardType.MASTER_CRAFTSMAN: "type-master",
    CardType.SPECIAL: "type-special",
}
SHOP_ICONS = {shop: f"shop-{square}" for square, shop in enumerate(Shop, 1)}


def icon_of(card: Card | Building) -> str:
    return TYPE_ICONS[card.type] if isinstance(card, Card) else "iki-building"


class Glyph(NamedTuple):
    """One piece of the compact form: a few characters, a symbol of the sprite, or both."""

    text: str = ""
    icon: str = ""


ARROW = Glyph("→")


def type_name(card_type: CardType) -> str:
    return {
        CardType.STREET_MERCHANT: _("Street merchant"),
        CardType.ARTISAN: _("Artisan"),
        CardType.SHOP_SELLER: _("Shop seller"),
        CardType.MASTER_CRAFTSMAN: _("Master craftsman"),
        CardType.SPECIAL: pgettext("card type", "Special"),
    }[card_type]


def type_plural(card_type: CardType) -> str:
    return {
        CardType.STREET_MERCHANT: _("Street merchants"),
        CardType.ARTISAN: _("Artisans"),
        CardType.SHOP_SELLER: _("Shop sellers"),
        CardType.MASTER_CRAFTSMAN: _("Master craftsmen"),
        CardType.SPECIAL: pgettext("card type", "Specials"),
    }[card_type]


def season_name(season: Season | None) -> str:
    return {
        None: _("First card"),
        Season.SPRING: _("Spring"),
        Season.SUMMER: _("Summer"),
        Season.AUTUMN: _("Autumn"),
        Season.WINTER: _("Winter"),
    }[season]


@cache_per_language(64)
def shop_name(shop: Shop) -> str:
    return {
        Shop.SANDALS: _("Sandal shop"),
        Shop.RICE: _("Rice shop"),
        Shop.TOWER: _("Fire tower"),
        Shop.TOBACCO: _("Tobacco shop"),
        Shop.PAWN: _("Pawnshop"),
        Shop.BUILDER: _("Builder"),
        Shop.FISH: _("Fish market"),
        Shop.EXCHANGE: pgettext("shop", "Exchange"),
    }[shop]


@cache_per_language(64)
def the_shop(shop: Shop) -> str:
    """For the middle of a sentence, where each shop needs its own article."""
    return {
        Shop.SANDALS: _("the Sandal shop"),
        Shop.RICE: _("the Rice shop"),
        Shop.TOWER: _("the Fire tower"),
        Shop.TOBACCO: _("the Tobacco shop"),
        Shop.PAWN: _("the Pawnshop"),
        Shop.BUILDER: _("the Builder"),
        Shop.FISH: _("the Fish market"),
        Shop.EXCHANGE: _("the Exchange"),
    }[shop]


def house_place(house: str) -> str:
    """Where it stands in its row. Players never see the codes that moves use."""
    places = _("end house"), _("second house"), _("third house"), _("corner house")
    return places[NAGAYAS[house[0]].index(house)]


@cache_per_language(64)
def house_name(house: str) -> str:
    """For the middle of a sentence. A heading needs `capfirst`."""
    words = {"house": house_place(house), "shop": the_shop(SHOP_AT[SQUARE_OF[house]])}
    return _("the %(house)s by %(shop)s") % words


@cache_per_language(1024)
def amount_text(good: str, count: int) -> str:
    return {
        "iki": ngettext("%d IKI", "%d IKI", count),
        "mon": ngettext("%d mon", "%d mon", count),
        "rice": ngettext("%d rice", "%d rice", count),
        "sandals": ngettext("%d sandal", "%d sandals", count),
        "lumber": ngettext("%d lumber", "%d lumber", count),
        "koban": ngettext("%d koban", "%d koban", count),
        "fire": ngettext("%d firefighting", "%d firefighting", count),
    }[good] % count


@cache_per_language(1024)
def goods_text(goods: Goods) -> str:
    amounts = [amount_text(good, count) for good, count in goods.amounts().items()]
    return str(get_text_list([*amounts], _("and"))) or _("nothing")


def joined(pair: str, parts: Iterable[str]) -> str:
    """`pair` is a translated wording for two of them, with the blanks `first` and `second`."""
    first, *rest = [*parts] or [""]
    return reduce(lambda told, part: pair % {"first": told, "second": part}, rest, first)


def deal_text(deal: Deal) -> str:
    actions = [_taking(deal)] if deal.take != NOTHING else []
    if deal.effect:
        actions.append(_effect(deal.effect))
    action = joined(_("%(first)s, then %(second)s"), actions)
    if deal.pay == NOTHING:
        return str(capfirst(_("%(action)s.") % {"action": action}))
    return _("Pay %(price)s to %(action)s.") % {"price": goods_text(deal.pay), "action": action}


def _taking(deal: Deal) -> str:
    return {
        None: _("take %(goods)s"),
        Per.CARD: _("take %(goods)s for each of your cards on the street"),
        Per.RETIRED: _("take %(goods)s for each of your retired cards"),
        Per.TYPE: _("take %(goods)s for each type of card that you have"),
        Per.FISH: _("take %(goods)s for each of your fish"),
    }[deal.per] % {"goods": goods_text(deal.take)}


def _effect(effect: Effect) -> str:
    return {
        Effect.GROW: _("level up one of your cards"),
        Effect.SWAP: _("swap any two cards on the street"),
        Effect.BUILD: _("buy a building at its usual cost"),
    }[effect]


def power_name(power: Power) -> str:
    return {
        Power.EXTRA_STEP: _("Extra step"),
        Power.RESCUE: _("Saves from fire"),
        Power.DISCOUNT: _("Cheaper hiring"),
        Power.ANY_TYPE: _("Counts as any type"),
    }[power]


def power_text(power: Power, deck: Deck) -> str:
    if power is Power.DISCOUNT:
        saving = amount_text("mon", deck.discount)
        return _("Once retired: cards cost you %(saving)s less.") % {"saving": saving}
    return {
        Power.EXTRA_STEP: _("Once retired: you may walk one more step each month."),
        Power.RESCUE: _("Once retired: saves one of your cards from one fire."),
        Power.ANY_TYPE: _("In final scoring, counts as whichever type is best for you."),
    }[power]


def salary_text(card: Card) -> str:
    """From the card's start level up, since it is never lower."""
    levels = (
        _("%(goods)s at level %(level)d")
        % {"goods": goods_text(card.salary[level - 1]), "level": level}
        for level in range(card.level, TOP_LEVEL + 1)
    )
    return _("Salary: %(levels)s.") % {"levels": joined(_("%(first)s; %(second)s"), levels)}


def card_text(card: Card, deck: Deck) -> str:
    """All that a card does, without its name."""
    terms = {
        "type": type_name(card.type),
        "cost": amount_text("mon", card.cost),
        "level": card.level,
    }
    sentences = [_("%(type)s. Costs %(cost)s and starts at level %(level)d.") % terms]
    if card.bonus != NOTHING:
        sentences.append(_("Bonus when hired: %(goods)s.") % {"goods": goods_text(card.bonus)})
    sentences.append(_("When used: %(ability)s") % {"ability": deal_text(card.ability)})
    sentences.append(power_text(card.power, deck) if card.power else salary_text(card))
    return " ".join(sentences)


def building_text(building: Building) -> str:
    """What it scores. Its cost is `goods_text(building.cost)`."""
    score = amount_text("iki", building.iki if building.per else building.worth(NOTHING))
    if building.per:
        score = {
            "mon": _("%(iki)s for each mon you hold"),
            "rice": _("%(iki)s for each rice you hold"),
            "sandals": _("%(iki)s for each sandal you hold"),
            "lumber": _("%(iki)s for each lumber you hold"),
            "koban": _("%(iki)s for each koban you hold"),
            "fire": _("%(iki)s for each point of firefighting you have"),
        }[building.per] % {"iki": score}
        if building.most is not None:
            terms = {"score": score, "most": building.most}
            return _("Scores %(score)s at the end, up to %(most)d.") % terms
    return _("Scores %(score)s at the end.") % {"score": score}


@cache_per_language(512)
def face_text(face: Card | Building, deck: Deck) -> str:
    """All that it does, without its name."""
    return card_text(face, deck) if isinstance(face, Card) else building_text(face)


def named_text(face: Card | Building, deck: Deck) -> str:
    return " ".join([_("%s.") % name_of(face), face_text(face, deck)])


def ware_text(ware: Ware) -> str:
    terms = {
        "name": name_of(ware),
        "price": amount_text("mon", ware.mon),
        "iki": amount_text("iki", ware.iki),
    }
    if ware.iki:
        return _("%(name)s: costs %(price)s, and adds %(iki)s at the end.") % terms
    return _("%(name)s: costs %(price)s.") % terms


@cache_per_language(1024)
def sentence(thing: Described) -> str:
    match thing:
        case Goods():
            return goods_text(thing)
        case Deal():
            return deal_text(thing)
        case Building():
            return building_text(thing)
        case Ware():
            return ware_text(thing)


def glyphs(thing: Described) -> list[Glyph]:
    """The compact form of `sentence`."""
    match thing:
        case Goods():
            return _goods_glyphs(thing) or [Glyph("–")]
        case Deal():
            return _deal_glyphs(thing)
        case Building():
            return _building_glyphs(thing)
        case Ware():
            price = Glyph(str(thing.mon), GOOD_ICONS["mon"])
            bonus = _goods_glyphs(Goods(iki=thing.iki))
            return [price, ARROW, Glyph(icon=ware_icon(thing)), *bonus]


def ware_icon(ware: Ware) -> str:
    kind = ware.key.partition("-")[0]
    return f"iki-{kind}" if kind in ("pipe", "pouch") else "iki-fish"


def _goods_glyphs(goods: Goods) -> list[Glyph]:
    return [Glyph(str(count), GOOD_ICONS[good]) for good, count in goods.amounts().items()]


def _deal_glyphs(deal: Deal) -> list[Glyph]:
    pieces = [*_goods_glyphs(deal.pay), ARROW] if deal.pay != NOTHING else []
    pieces += _goods_glyphs(deal.take)
    if deal.per:
        counted = {
            Per.CARD: Glyph(_("× cards")),
            Per.RETIRED: Glyph(_("× retired")),
            Per.TYPE: Glyph(_("× types")),
            Per.FISH: Glyph("×", "iki-fish"),
        }
        pieces.append(counted[deal.per])
    if deal.effect:
        pieces.append(Glyph("+" if deal.take != NOTHING else "", EFFECT_ICONS[deal.effect]))
    return pieces


def _building_glyphs(building: Building) -> list[Glyph]:
    if not building.per:
        return [Glyph(str(building.worth(NOTHING)), GOOD_ICONS["iki"])]
    pieces = [Glyph(str(building.iki), GOOD_ICONS["iki"]), Glyph("×", GOOD_ICONS[building.per])]
    return pieces if building.most is None else [*pieces, Glyph(f"≤{building.most}")]
