"""IKI's cards, buildings and offers in templates. The page needs art.svg and iki-cards.css."""

from functools import cache, lru_cache
from typing import NamedTuple

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from games.boards.iki import deck_words, pictures, text
from games.boards.iki.caching import cache_per_language
from games.rules.iki import board, calendar
from games.rules.iki.deck import Building, Card, CardType, Deal, Deck, Season, Shop, Ware
from games.rules.iki.deck_file import load_deck
from games.rules.iki.goods import Goods

register = template.Library()

register.filter("iki_text", text.sentence)
register.filter("iki_flavour", deck_words.flavour_of)
register.filter("iki_plural", text.type_plural)


class Wage(NamedTuple):
    level: int
    goods: Goods


class Square(NamedTuple):
    number: int
    shop: Shop
    houses: list[bool]  # from left to right, whether each is a corner house
    deals: tuple[Deal, ...]


class Month(NamedTuple):
    number: int
    closing: bool
    fire: int | None


@register.filter
def iki_name(thing: Card | Building | Ware | CardType | Shop | Season | None) -> str:
    """None is the season of a starter."""
    if isinstance(thing, Card | Building | Ware):
        return deck_words.name_of(thing)
    if isinstance(thing, CardType):
        return text.type_name(thing)
    return text.shop_name(thing) if isinstance(thing, Shop) else text.season_name(thing)


@register.filter
@lru_cache(maxsize=256, typed=True)
def iki_icon(thing: CardType | Shop | Season | str) -> SafeString:
    """A type's, shop's or season's picture, or any symbol of the sprite by its id."""
    if isinstance(thing, CardType):
        symbol = text.TYPE_ICONS[thing]
    elif isinstance(thing, Shop):
        symbol = text.SHOP_ICONS[thing]
    else:
        symbol = f"season-{thing}" if isinstance(thing, Season) else thing
    return format_html('<svg class="iki-icon" aria-hidden="true"><use href="#{}"/></svg>', symbol)


@register.filter
def iki_picture(face: Card | Building) -> SafeString:
    """Screen readers skip it, because the name always stands beside it."""
    return format_html(
        '<img class="iki-picture" src="{}" alt="" width="100" height="100">',
        pictures.picture_of(face),
    )


@register.filter
def iki_shop_front(shop: Shop) -> SafeString:
    return format_html(
        '<img class="iki-shop-front" src="{}" alt="" width="120" height="100">',
        pictures.front_of(shop),
    )


@register.filter
@cache_per_language(1024)
def iki_glyphs(thing: text.Described) -> SafeString:
    """The compact form, hidden from screen readers: for where the sentence stands beside it."""
    return format_html('<span class="iki-icons" aria-hidden="true">{}</span>', _pieces(thing))


@register.filter
def iki_icons(thing: text.Described) -> SafeString:
    """The compact form, with the sentence as its name and tooltip."""
    return format_html(
        '<span class="iki-icons" role="img" aria-label="{0}" title="{0}">{1}</span>',
        text.sentence(thing),
        _pieces(thing),
    )


def _pieces(thing: text.Described) -> SafeString:
    pieces = (
        ("arrow" if each is text.ARROW else "amount", each.text, each.icon and iki_icon(each.icon))
        for each in text.glyphs(thing)
    )
    return format_html_join("", '<span class="iki-{}">{}{}</span>', pieces)


@register.filter
def iki_wages(card: Card) -> list[Wage]:
    """The levels that the card can be at."""
    return [Wage(level, goods) for level, goods in enumerate(card.salary, 1) if level >= card.level]


@register.simple_tag
def iki_power_text(card: Card, deck: Deck) -> str:
    return text.power_text(card.power, deck) if card.power else ""


@register.simple_tag
def iki_goods(**amounts: int) -> SafeString:
    """Such as {% iki_goods mon=4 %}."""
    return iki_icons(Goods(**amounts))


# For the rules page


@register.simple_tag
def iki_squares(deck: Deck, *numbers: int) -> list[Square]:
    """The squares of these numbers, or else all of them."""
    squares = []
    for number in numbers or board.SQUARES:
        shop = board.SHOP_AT[number]
        houses = [house in board.CORNER_HOUSES for house in board.HOUSES_AT[number]]
        if board.HOUSES_AT[number][0][0] in "CD":
            houses.reverse()
        squares.append(Square(number, shop, houses, deck.shops.get(shop, ())))
    return squares


@register.simple_tag
def iki_year() -> list[tuple[Season, list[Month]]]:
    """The twelve months before New Year."""
    year: dict[Season, list[Month]] = {season: [] for season in Season}
    for number in range(1, calendar.NEW_YEAR):
        month = Month(number, number in calendar.CLOSINGS, calendar.FIRES.get(number))
        year[calendar.season_of(number)].append(month)
    return list(year.items())


@register.simple_tag
def iki_row() -> list[str]:
    """What the four houses of a row are called, from its end."""
    return [capfirst(text.house_place(house)) for house in board.NAGAYAS["A"]]


@register.simple_tag
def iki_types() -> list[CardType]:
    return list(CardType)


@register.filter
def iki_specimen(deck: Deck) -> Card:
    """The first card that shows the most parts of a face."""
    return max(
        deck.cards.values(),
        key=lambda card: (not card.power, bool(card.bonus.amounts()), -card.level),
    )


@register.filter
@cache
def iki_is_ours(deck: Deck) -> bool:
    return deck == load_deck()
