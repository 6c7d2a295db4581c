"""The columns that an import wants, and the headings by which people know them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django_stubs_ext import StrOrPromise

from okiya_site.common.accents import folded

LONGEST_HEADING = 80
BETWEEN_WORDS = re.compile(r"[\s_*:./()'’\ufeff\u200b\u2010-\u2014-]+")


@dataclass(frozen=True)
class Columns:
    """Each heading is a regular expression for what `plain` leaves of it."""

    headings: Mapping[str, str]
    required: Sequence[str]
    no_header: StrOrPromise  # what to say if there is none
    # These serve only where a column has none of `headings`, and then the first of them does.
    other_headings: Mapping[str, str] = field(default_factory=dict)
    # Knows a cell of the first required column at sight, so that a bare list needs no header.
    is_listed: Callable[[str], bool] | None = None

    def places(self, cells: Sequence[str]) -> dict[str, int]:
        """Where each column is, if these are the headings."""
        found = _matches(self.other_headings, cells) | _matches(self.headings, cells)
        return {name: places[0] for name, places in found.items()}

    def repeated(self, cells: Sequence[str]) -> list[str]:
        found = _matches(self.headings, cells)
        return [cells[places[1]] for name, places in found.items() if places[1:]]

    def likeness(self, cells: Sequence[str]) -> int:
        """How much a row looks like the header: 0 unless it names a good part of what is needed."""
        cells = list(set(cells))
        named = self.places(cells)
        if len(named.keys() & self.required) < min(2, len(self.required)):
            return 0
        return len(named) + len(_matches(self.headings, cells))


def plain(text: str) -> str:
    """Without capitals, accents or punctuation, so that `Prénom :` is `prenom`."""
    return BETWEEN_WORDS.sub(" ", folded(text)).strip()


def _matches(headings: Mapping[str, str], cells: Sequence[str]) -> dict[str, list[int]]:
    words = {at: plain(cell) for at, cell in enumerate(cells) if 0 < len(cell) <= LONGEST_HEADING}
    return {
        name: places
        for name, pattern in headings.items()
        if (places := [at for at, text in words.items() if re.fullmatch(pattern, text)])
    }
