"""Reading a deck from a host's TOML file, or from a stored match."""

import json
import logging
import re
from functools import lru_cache
from pathlib import Path

from games.rules import decoding
from games.rules.iki import toml_text
from games.rules.iki.calendar import CARDS_A_SEASON
from games.rules.iki.deck import (
    OWN_DECK,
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
from games.rules.iki.fields import DeckError, Fields
from games.rules.iki.goods import NOTHING, Goods

__all__ = ["DeckError", "load_deck", "stored_deck"]

logger = logging.getLogger(__name__)

ENCODINGS = *decoding.UNICODE, "cp1252"  # the last is what Notepad calls ANSI
LARGEST_FILE = 200_000  # bytes; every match stores its deck
LONGEST_NAME = 40
LONGEST_COMPLAINT = 600
STARTERS = 4
STARTER = "starter"
KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,23}")
PAYABLE = tuple(good for good in Goods._fields if good != "fire")
SECTIONS = "name", "numbers", "shops", "fish", "tobacco", "buildings", "cards"
NUMBERS = "start", "income", "corner_fee", "pipe_fire", "discount"
FACE = "name", "kanji", "flavour"
CARD = *FACE, "season", "type", "cost", "level", "bonus", "ability", "salary", "power"
BUILDING = *FACE, "cost", "iki", "per", "most"
DEAL = "pay", "take", "per", "effect"
DEALING_SHOPS = tuple(shop for shop in Shop if shop not in (Shop.TOBACCO, Shop.FISH))


def load_deck(path: Path | str = OWN_DECK) -> Deck:
    """Raises `DeckError`, which names the file and the field."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise DeckError(f"is larger than {LARGEST_FILE // 1000} kB")
        if not (encoding := decoding.detect(content, ENCODINGS)):
            raise DeckError("is not a text file; save it as UTF-8")
        deck = _deck(toml_text.parse(decoding.decode(content, encoding)))
        _check_playable(deck)
    except OSError as error:
        raise DeckError(f"{path}: cannot be read ({error.strerror})") from error
    except decoding.Undecodable as error:
        problem = f"line {error.line} is not {encoding} text; save the file as UTF-8"
        raise DeckError(f"{path}: {problem}") from None
    except DeckError as error:
        raise DeckError(f"{path}: {_brief(str(error))}") from None
    except ValueError as error:  # a name that no file can have
        raise DeckError(f"{path}: cannot be read ({error})") from error
    if encoding not in decoding.UNICODE:
        logger.warning(
            "%s was read as %s. If a name looks wrong, save it as UTF-8.", path, encoding
        )
    return deck


@lru_cache(maxsize=16)
def stored_deck(source: str) -> Deck:
    """The deck whose `source` this is. Every move of a match loads it."""
    return _deck(json.loads(source))


def _brief(complaint: str) -> str:
    """It may quote a key of any length."""
    half = LONGEST_COMPLAINT // 2
    too_long = len(complaint) > LONGEST_COMPLAINT
    return f"{complaint[:half]}...{complaint[-half:]}" if too_long else complaint


def _check_playable(deck: Deck) -> None:
    if (found := len(deck.starters)) != STARTERS:
        raise DeckError(f"cards: there must be {STARTERS} starters, not {found}")
    for season in Season:
        if (found := len(deck.of_season(season))) < CARDS_A_SEASON:
            raise DeckError(f"cards: {season} needs at least {CARDS_A_SEASON} cards, not {found}")


def _deck(table: dict[str, object]) -> Deck:
    top = Fields(table, "", SECTIONS)
    numbers, shops = top.within("numbers", NUMBERS), top.within("shops", DEALING_SHOPS)
    fish, tobacco = top.within("fish", list(Season)), top.within("tobacco", ("pipes", "pouches"))
    cards, buildings = _keyed(top, "cards", CARD), _keyed(top, "buildings", BUILDING)
    if both := cards.keys() & buildings.keys():
        raise DeckError(f"buildings.{min(both)}: a card has the same key")
    return Deck(
        name=top.text("name"),
        cards={key: _card(key, fields) for key, fields in cards.items()},
        buildings={key: _building(key, fields) for key, fields in buildings.items()},
        shops={shop: tuple(map(_deal, shops.each(shop, DEAL))) for shop in DEALING_SHOPS},
        fish={season: _fish(season, fish) for season in Season},
        pipes=_stack("pipe", tobacco.each("pipes", ("name", "mon"))),
        pouches=_stack("pouch", tobacco.each("pouches", ("name", "mon", "iki"))),
        start=numbers.within("start", PAYABLE).as_goods(),
        income=numbers.number("income"),
        corner_fee=numbers.number("corner_fee"),
        pipe_fire=numbers.number("pipe_fire"),
        discount=numbers.number("discount"),
        source=json.dumps(table, ensure_ascii=False, separators=(",", ":")),
    )


def _keyed(top: Fields, section: str, known: tuple[str, ...]) -> dict[str, Fields]:
    tables = top.within(section, None)
    for key in tables.table:
        if not KEY.fullmatch(key):
            raise tables.mistake(key, "a key is at most 24 small letters, digits and hyphens")
    return {key: tables.within(key, known) for key in tables.table}


def _face(fields: Fields) -> tuple[str, str, str]:
    name = fields.text("name", longest=LONGEST_NAME)
    return name, fields.text("kanji", "", longest=4), fields.text("flavour", "")


def _deal(fields: Fields) -> Deal:
    deal = Deal(
        fields.goods("pay", PAYABLE),
        fields.goods("take"),
        fields.optional_word("per", Per),
        fields.optional_word("effect", Effect),
    )
    if deal.take == NOTHING and (deal.per or not deal.effect):
        raise fields.mistake("take", "must give something")
    return deal


def _salary(fields: Fields) -> tuple[Goods, ...]:
    if ("salary" in fields) == ("power" in fields):
        raise fields.mistake("salary", "a card has either a salary or a power")
    if "power" in fields:
        return (NOTHING,) * TOP_LEVEL
    levels = fields.each("salary", PAYABLE)
    if len(levels) != TOP_LEVEL:
        raise fields.mistake("salary", f"must list {TOP_LEVEL} levels; write {{}} for none")
    return tuple(level.as_goods() for level in levels)


def _card(key: str, fields: Fields) -> Card:
    season = fields.one_of("season", [STARTER, *Season])
    return Card(
        key,
        *_face(fields),
        season=None if season == STARTER else Season(season),
        type=fields.word("type", CardType),
        cost=fields.number("cost", 0 if season == STARTER else None),
        level=fields.number("level", 1, least=1, most=1 if season == STARTER else TOP_LEVEL),
        bonus=fields.goods("bonus"),
        ability=_deal(fields.within("ability", DEAL)),
        salary=_salary(fields),
        power=fields.optional_word("power", Power),
    )


def _building(key: str, fields: Fields) -> Building:
    return Building(
        key,
        *_face(fields),
        cost=fields.within("cost", ("lumber", "koban")).as_goods(),
        iki=fields.number("iki"),
        per=fields.one_of("per", Goods._fields[1:]) if "per" in fields else None,
        most=fields.number("most") if "most" in fields else None,
    )


def _fish(season: Season, seasons: Fields) -> tuple[Ware, Ware]:
    fields = seasons.within(season, ("name", "cheap", "dear", "iki"))
    name = fields.text("name", longest=LONGEST_NAME)
    return (
        Ware(f"{season}-cheap", name, fields.number("cheap"), 0),
        Ware(f"{season}-dear", name, fields.number("dear"), fields.number("iki")),
    )


def _stack(kind: str, wares: list[Fields]) -> tuple[Ware, ...]:
    return tuple(
        Ware(
            f"{kind}-{place}",
            fields.text("name", longest=LONGEST_NAME),
            fields.number("mon"),
            fields.number("iki") if kind == "pouch" else 0,
        )
        for place, fields in enumerate(wares, 1)
    )
