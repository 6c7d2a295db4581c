"""CSV and its relatives, however a spreadsheet or a person laid them out."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice, tee

from django.utils.translation import gettext as _

from games.tables import encodings
from games.tables.columns import Columns
from games.tables.errors import BadFile, at_line
from games.tables.table import HEADER_WITHIN, Record, Table, below_header, tidy, without_header

SEPARATORS = "\t,;|"
LONGEST_HEADER = 20_000  # characters; room for every empty column that Excel has
MOST_COLUMNS = 20_000

SEPARATOR_HINT = re.compile(r'"?sep=([^\w\n"])', re.IGNORECASE)
QUOTED = re.compile(r'"[^"]*"')
THOUSANDS = re.compile(r"\d,0\d\d\b")


@dataclass(frozen=True)
class Layout:
    above: int = 0  # how many lines lie above the header
    separator: str = "\t"  # the one that a single column is least likely to hold
    is_one_column: bool = True


@dataclass(frozen=True)
class Text:
    text: str
    encoding: str = "utf-8"

    @property
    def note(self) -> str:
        return encodings.note(self.text, self.encoding)

    def table(self, columns: Columns) -> Table:
        if layout := self._find_header(columns):
            records = self._records(layout)
            return below_header(next(records), records, columns)
        for separator in SEPARATORS:
            if table := without_header(self._records(Layout(separator=separator)), columns):
                return table
        raise BadFile(str(columns.no_header))

    def _find_header(self, columns: Columns) -> Layout | None:
        """Each line is read by itself, so that a title's stray quotation mark does no harm."""
        hint = SEPARATOR_HINT.match(self.text)
        best, found = (0, 0), None
        for above, line in enumerate(islice(StringIO(self.text), HEADER_WITHIN)):
            if len(line) > LONGEST_HEADER:
                continue
            for separator in (hint[1] if hint else "") + SEPARATORS:
                with suppress(csv.Error, ValueError):
                    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                    likeness = columns.likeness(cells)
                    if likeness and (likeness, len(cells) > 1) > best:
                        best = likeness, len(cells) > 1
                        found = Layout(above, separator, is_one_column=len(cells) == 1)
        return found

    def _records(self, layout: Layout) -> Iterator[Record]:
        lines, written = tee(islice(StringIO(self.text), layout.above, None))
        # A list that is pasted from a mail has lines like `"Dupont, Marie" <marie@example.org>`.
        strict = not layout.is_one_column
        reader = csv.reader(lines, delimiter=layout.separator, skipinitialspace=True, strict=strict)
        line = layout.above + 1
        try:
            for cells in reader:
                if len(cells) > MOST_COLUMNS:
                    problem = _("The row has more than %d cells.") % MOST_COLUMNS
                    raise BadFile(at_line(line, problem))
                following = layout.above + reader.line_num + 1
                source = "".join(islice(written, following - line))
                if any(cells := [cell and tidy(cell) for cell in cells]):
                    yield Record(line, cells, _reads_as_prose(source, layout.separator))
                line = following
        except csv.Error:
            problem = _("A quotation mark is unclosed or out of place, or a cell is far too long.")
            raise BadFile(at_line(line, problem)) from None


def _reads_as_prose(source: str, separator: str) -> bool:
    """Whether a separator lies within a number, or has a space after it where others have none."""
    if separator not in ",;":
        return False
    bare = QUOTED.sub("", source)
    spaced = {cell.startswith(" ") for cell in bare.split(separator)[1:] if cell.strip()}
    return len(spaced) > 1 or (separator == "," and bool(THOUSANDS.search(bare)))
