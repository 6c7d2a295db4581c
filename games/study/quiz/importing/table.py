"""The rows of a question file, however a spreadsheet laid them out."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice, tee

from django.utils.translation import gettext as _

from games.study.quiz.importing.errors import BadFile, at_line

REQUIRED = "category", "question", "correct", "wrong1", "wrong2", "wrong3"
COLUMNS = *REQUIRED, "explanation"
SEPARATORS = ",;\t|"
MOST_ROWS = 5000
HEADER_WITHIN = 100  # lines
LONGEST_HEADER = 20_000  # characters; room for every empty column that Excel has
MOST_COLUMNS = 20_000

SEPARATOR_HINT = re.compile(r'"?sep=([^\w\n"])', re.IGNORECASE)
QUOTED = re.compile(r'"[^"]*"')
THOUSANDS = re.compile(r"\d,0\d\d\b")
INVISIBLE = re.compile("[\ufeff\u200b]")
# Normalising a run of accents takes time by the square of its length. No language has one so long.
HEAP_OF_MARKS = re.compile(r"[^\w\s\0-\x7f]{32}")


@dataclass(frozen=True)
class Row:
    line: int  # on which it starts
    cells: dict[str, str]
    overflows: bool  # into a column that has no heading
    seems_split: bool  # at a separator that was meant as part of a cell


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # the headings of other columns


def read(text: str) -> Table:
    above, separator = _find_header(text)
    records = _records(text, above, separator)
    line, headings, _source = next(records)
    names = [_name(heading) for heading in headings]
    _check_header(line, names)
    table = Table(ignored=[each for each in headings if each and _name(each) not in COLUMNS])
    named = {place: name for place, name in enumerate(names) if name}
    first = min(named)  # a margin before it may number the rows
    for count, (line, cells, source) in enumerate(records):
        if count == MOST_ROWS:
            raise BadFile(_("The file has more than %d rows. Split it.") % MOST_ROWS)
        filled = {place: cell for place, cell in enumerate(cells) if cell and place >= first}
        known = {named[at]: cell for at, cell in filled.items() if named.get(at) in COLUMNS}
        # A header comes again where two files were joined.
        if any(_name(cell) != name for name, cell in known.items()):
            overflows = any(place not in named for place in filled)
            row = dict.fromkeys(COLUMNS, "") | known
            has_spare_cell = len(filled) > len(REQUIRED)
            split = _answer_asks(row) or (has_spare_cell and _reads_as_prose(source, separator))
            table.rows.append(Row(line, row, overflows, split))
    if not table.rows:
        raise BadFile(_("The file has no questions below its header."))
    return table


def _find_header(text: str) -> tuple[int, str]:
    """How many lines lie above it, and its separator. A title's stray quote mark does no harm."""
    hint = SEPARATOR_HINT.match(text)
    best, found = 1, None
    for above, line in enumerate(islice(StringIO(text), HEADER_WITHIN)):
        if len(line) > LONGEST_HEADER:
            continue
        for separator in (hint[1] if hint else "") + SEPARATORS:
            with suppress(csv.Error, ValueError):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                if (known := len(set(map(_name, set(cells))) & set(REQUIRED))) > best:
                    best, found = known, (above, separator)
    if not found:
        problem = _("No header was found. One row must name the columns: %s.")
        raise BadFile(problem % ", ".join(REQUIRED))
    return found


def _check_header(line: int, names: list[str]) -> None:
    if missing := [name for name in REQUIRED if name not in names]:
        raise BadFile(at_line(line, _("The header lacks %s.") % ", ".join(missing)))
    if doubled := [name for name in COLUMNS if names.count(name) > 1]:
        raise BadFile(at_line(line, _("The header repeats %s.") % ", ".join(doubled)))


def _records(text: str, above: int, separator: str) -> Iterator[tuple[int, list[str], str]]:
    """Each that is not blank, with the number of its first line and its text as written."""
    lines, written = tee(islice(StringIO(text), above, None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS:
                raise BadFile(at_line(line, _("The row has more than %d cells.") % MOST_COLUMNS))
            following = above + reader.line_num + 1
            source = "".join(islice(written, following - line))
            if "".join(cells).strip():
                yield line, [cell and _tidy(cell) for cell in cells], source
            line = following
    except csv.Error:
        problem = _("A quotation mark is unclosed or out of place, or a cell is far too long.")
        raise BadFile(at_line(line, problem)) from None


def _answer_asks(cells: dict[str, str]) -> bool:
    """Whether the question mark is on one answer, and not on the question."""
    asking = [name for name in REQUIRED if cells[name].endswith(("?", "\uff1f"))]
    return len(asking) == 1 and asking != ["question"]


def _reads_as_prose(source: str, separator: str) -> bool:
    """Whether a separator lies within a number, or has a space after it where others have none."""
    if separator not in ",;":
        return False
    bare = QUOTED.sub("", source)
    spaced = {cell.startswith(" ") for cell in bare.split(separator)[1:] if cell.strip()}
    return len(spaced) > 1 or (separator == "," and bool(THOUSANDS.search(bare)))


def _tidy(cell: str) -> str:
    cell = INVISIBLE.sub("", cell)
    lines = (
        cell if HEAP_OF_MARKS.search(cell) else unicodedata.normalize("NFC", cell)
    ).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _name(heading: str) -> str:
    """`Wrong 1` and `WRONG_1` are both `wrong1`."""
    return re.sub(r"[\s_*:\ufeff\u200b-]", "", heading).casefold()
