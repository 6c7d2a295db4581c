"""What a player holds, pays and takes."""

from operator import add, ge, sub
from typing import NamedTuple


class Goods(NamedTuple):
    iki: int = 0
    mon: int = 0
    rice: int = 0
    sandals: int = 0
    lumber: int = 0
    koban: int = 0
    fire: int = 0  # fire power, which is gained like the rest but never paid

    def plus(self, other: "Goods") -> "Goods":
        return Goods(*map(add, self, other))

    def minus(self, other: "Goods") -> "Goods":
        return Goods(*map(sub, self, other))

    def times(self, factor: int) -> "Goods":
        return Goods(*(amount * factor for amount in self))

    def covers(self, price: "Goods") -> bool:
        return all(map(ge, self, price))

    def amounts(self) -> dict[str, int]:
        """Each good that there is any of, by name."""
        return {name: amount for name, amount in zip(self._fields, self, strict=True) if amount}


NOTHING = Goods()
