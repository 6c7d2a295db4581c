"""From a file's records to the rows below its header, with their cells by name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Protocol

from django.utils.translation import gettext as _

from games.tables.columns import Columns
from games.tables.errors import BadFile, at_line

MOST_ROWS = 5000
HEADER_WITHIN = 100  # lines

INVISIBLE = re.compile("[\ufeff\u200b]")
UNREADABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ufffd]")
# Normalising a run of accents takes time by the square of its length. No language has one so long.
HEAP_OF_MARKS = re.compile(r"[^\w\s\0-\x7f]{32}")


@dataclass(frozen=True)
class Record:
    """A line that is not blank, as the file has it."""

    line: int  # on which it starts
    cells: Sequence[str]
    # Whether one of its separators looks like punctuation.
    reads_as_prose: bool = False
    failed_formulas: Sequence[int] = ()  # by place


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # every column that is wanted, even if the file lacks it
    overflows: bool  # into a column that has no heading
    reads_as_prose: bool  # and has more cells than it needs, so that one may have been cut in two


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_delimited: bool = True  # and so a cell can be cut in two by mistake


class Source(Protocol):
    @property
    def note(self) -> str:
        """Says how the file is read."""

    @property
    def encoding(self) -> str:
        """Blank for a workbook, which has none to choose."""

    def table(self, columns: Columns) -> Table:
        """Raises `BadFile`."""


def below_header(header: Record, records: Iterable[Record], columns: Columns) -> Table:
    places = columns.places(header.cells)
    _check_header(header, places, columns)
    headed = {place: heading for place, heading in enumerate(header.cells) if heading}
    first = min(headed)  # a margin before it may number the rows
    table, problems = Table(), []
    for record in _limited(records):
        filled = {at: cell for at, cell in enumerate(record.cells) if cell and at >= first}
        problems += _failed_formulas(record, places.values())
        known = {name: filled[place] for name, place in places.items() if place in filled}
        # A header comes again where two files were joined.
        if columns.places(list(known.values())) != {name: at for at, name in enumerate(known)}:
            cells = dict.fromkeys(columns.headings, "") | known
            overflows = not filled.keys() <= headed.keys()
            has_spare_cell = len(filled) > len(columns.required)
            table.rows.append(
                Row(record.line, cells, overflows, has_spare_cell and record.reads_as_prose)
            )
    if problems:
        raise BadFile(*problems)
    ignored = [heading for place, heading in headed.items() if place not in places.values()]
    table.notes = [_("The column “%s” was ignored.") % heading[:40] for heading in ignored]
    return table


def without_header(records: Iterator[Record], columns: Columns) -> Table | None:
    """Read a bare list, of one cell to a line. None if this is no such thing."""
    if not columns.is_listed:
        return None
    titles: list[Record] = []
    for record in records:
        [place, *others] = [at for at, cell in enumerate(record.cells) if cell]
        if record.line > HEADER_WITHIN:
            break
        if others or not columns.is_listed(record.cells[place]):
            titles.append(record)
            continue
        # Anything else that is above the list may be one of its rows, gone wrong.
        if any("@" in cell for title in titles for cell in title.cells):
            break
        header = Record(0, [*[""] * place, columns.required[0]])
        table = below_header(header, chain([record], records), columns)
        table.notes += [at_line(title.line, _("This was taken for a title.")) for title in titles]
        return table
    return None


def tidy(cell: str) -> str:
    cell = INVISIBLE.sub("", cell)
    lines = (
        cell if HEAP_OF_MARKS.search(cell) else unicodedata.normalize("NFC", cell)
    ).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _check_header(header: Record, places: dict[str, int], columns: Columns) -> None:
    if missing := [name for name in columns.required if name not in places]:
        problem = _("These column headings are missing: %s.") % ", ".join(missing)
        raise BadFile(at_line(header.line, problem))
    if repeated := columns.repeated(header.cells):
        problem = _("“%s” means the same as an earlier column. Rename or remove one of the two.")
        raise BadFile(*(at_line(header.line, problem % heading) for heading in repeated))


def _limited(records: Iterable[Record]) -> Iterator[Record]:
    for count, record in enumerate(records):
        if count == MOST_ROWS:
            raise BadFile(_("The file has more than %d rows. Split it.") % MOST_ROWS)
        yield record


def _failed_formulas(record: Record, wanted: Iterable[int]) -> list[str]:
    if set(record.failed_formulas).isdisjoint(wanted):
        return []
    problem = _("A formula has an error or no result. Correct it, and save the file again.")
    return [at_line(record.line, problem)]
