"""Checked reading of a deck's tables, so that a mistake is reported where it is."""

from collections.abc import Collection
from enum import StrEnum
from typing import TypeVar

from games.rules.iki.goods import Goods

LARGEST_NUMBER = 99
LONGEST_TEXT = 200
LONGEST_LIST = 8
Word = TypeVar("Word", bound=StrEnum)


class DeckError(ValueError):
    """A mistake in a deck file, in words for the host who wrote it."""


class Fields:
    """One table. `place` is its dotted path, such as `cards.ox-cart.ability`."""

    def __init__(self, table: object, place: str, known: Collection[str] | None) -> None:
        if not isinstance(table, dict):
            raise DeckError(f"{place}: must be a table of fields")
        self.table: dict[str, object] = table
        self.place = place
        for name in table:
            if known is not None and name not in known:
                raise self.mistake(name, f"unknown field; use one of {', '.join(known)}")

    def __contains__(self, name: str) -> bool:
        return name in self.table

    def path(self, name: str) -> str:
        return f"{self.place}.{name}" if self.place else name

    def mistake(self, name: str, problem: str) -> DeckError:
        return DeckError(f"{self.path(name)}: {problem}")

    def value(self, name: str, default: object = None) -> object:
        if (value := self.table.get(name, default)) is None:
            raise self.mistake(name, "is missing")
        return value

    def number(
        self, name: str, default: int | None = None, least: int = 0, most: int = LARGEST_NUMBER
    ) -> int:
        value = self.value(name, default)
        if type(value) is not int or not least <= value <= most:
            hint = ", without quotes" if isinstance(value, str) else ""
            raise self.mistake(name, f"must be a whole number from {least} to {most}{hint}")
        return value

    def text(self, name: str, default: str | None = None, longest: int = LONGEST_TEXT) -> str:
        value = self.value(name, default)
        if not isinstance(value, str) or len(value) > longest or "\0" in value:
            raise self.mistake(name, f"must be text in quotes, of at most {longest} characters")
        if default is None and not value.strip():
            raise self.mistake(name, "must not be empty")
        return value

    def one_of(self, name: str, allowed: Collection[str]) -> str:
        if (value := self.text(name)) not in allowed:
            raise self.mistake(name, f'"{value}" is not one of {", ".join(allowed)}')
        return value

    def word(self, name: str, words: type[Word]) -> Word:
        return words(self.one_of(name, list(words)))

    def optional_word(self, name: str, words: type[Word]) -> Word | None:
        return self.word(name, words) if name in self else None

    def within(self, name: str, known: Collection[str] | None) -> "Fields":
        return Fields(self.value(name), self.path(name), known)

    def each(self, name: str, known: Collection[str]) -> list["Fields"]:
        tables = self.value(name)
        if not isinstance(tables, list) or not 1 <= len(tables) <= LONGEST_LIST:
            raise self.mistake(name, f"must be a list of 1 to {LONGEST_LIST} tables")
        return [Fields(t, f"{self.path(name)}[{n}]", known) for n, t in enumerate(tables, 1)]

    def as_goods(self) -> Goods:
        return Goods(**{name: self.number(name) for name in self.table})

    def goods(self, name: str, known: Collection[str] = Goods._fields) -> Goods:
        return Fields(self.value(name, {}), self.path(name), known).as_goods()
