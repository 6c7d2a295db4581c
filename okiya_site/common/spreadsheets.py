"""CSV files that a spreadsheet opens with a double click, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from django.utils.formats import get_format

MONTHS = "jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[iln]|aug|ao[uû]|sep|o[ck]t|nov|d[eé]c"
# What a spreadsheet would turn into a formula, a number, a truth value or a date.
NOT_READ_AS_TEXT = re.compile(
    rf"[\W_].*|\d[^@]*|true|false|vrai|faux|({MONTHS})[^\W\d]*[-/. ]*\d[-/., \d]*",
    re.IGNORECASE | re.DOTALL,
)
# A spreadsheet in another language splits at the other separator, where a cell would then begin.
INNER_FORMULA = re.compile(r"""(?<=[,;])(?=[\s"']*[=+@-])""")
INNER_MARK = re.compile(r"""(?<=[,;])'(?=[\s"']*[=+@-])""")


def as_text(cell: str) -> str:
    marked = INNER_FORMULA.sub("'", cell)
    return f"'{marked}" if NOT_READ_AS_TEXT.fullmatch(cell) else marked


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    unmarked = INNER_MARK.sub("", cell)
    return next((text for text in (unmarked[1:], unmarked) if as_text(text) == cell), cell)


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Where the decimal mark is a comma, as in French, Excel splits only at semicolons."""
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","

    def line_of(row: Iterable[object]) -> str:
        csv.writer(line := io.StringIO(), delimiter=separator).writerow(row)
        return line.getvalue()

    return chain(["\ufeff"], map(line_of, rows))  # without the mark, Excel guesses the encoding
