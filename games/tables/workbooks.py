"""An Excel workbook, read as it looks on screen."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from io import BytesIO
from itertools import dropwhile, islice
from typing import Any

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from games.tables.columns import Columns
from games.tables.errors import BadFile
from games.tables.table import HEADER_WITHIN, Record, Table, below_header, tidy, without_header

MOST_SHEETS, MOST_COLUMNS = 20, 100  # that are looked at
LAST_ROW = 1_048_576  # in Excel. A file may claim any number, and the gap would be filled
MOST_ELEMENTS = 400_000  # of XML, in one reading. A filled cell takes about four
PIECE = 64 * 1024  # bytes
FIXED_DECIMALS = re.compile(r"0{1,15}(?:\.(0{1,15}))?(%?)")
SURROGATE = re.compile("[\ud800-\udfff]")

# It warns of each feature that it would lose in saving the file, which is never done here.
warnings.filterwarnings("ignore", module="openpyxl")


class Metered(BytesIO):
    """An archive without compression, which refuses to give out more than so much XML.

    Its size does not limit the work, since elements may be tiny and many sheets may share a part.
    """

    elements = 0

    def read(self, size: int | None = -1) -> bytes:
        xml = super().read(size)
        elements = xml.count(b"<") - xml.count(b"</") + len(xml) // 100  # long text counts too
        # Sheets come in pieces. What is read whole, such as the styles, is much slower to parse.
        self.elements += elements * (4 if len(xml) > PIECE else 1)
        if self.elements > MOST_ELEMENTS:
            raise BadFile(_("This workbook has too many cells. Copy the list into a new one."))
        return xml


@dataclass(frozen=True)
class Workbook:
    content: bytes  # which `files.read` has found to be of a safe size
    encoding = ""

    @property
    def note(self) -> str:
        return _("The file was read as an Excel workbook.")

    def table(self, columns: Columns) -> Table:
        try:
            return self._table(columns)
        except BadFile:
            raise
        except Exception as error:  # openpyxl passes on whatever a damaged file makes Python raise
            raise BadFile(_("This workbook is damaged. Open it, and save it again.")) from error

    def _table(self, columns: Columns) -> Table:
        """Of the sheets that are not hidden, the one that was open comes first."""
        values, formulas = (
            load_workbook(Metered(self.content), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )
        visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        sheets = sorted(visible, key=lambda sheet: sheet is not values.active)[:MOST_SHEETS]
        empty = None
        # A sheet with a header is a better guess than a bare list on an earlier one.
        for read in _with_header, _bare:
            for sheet in sheets:
                table = read(sheet, formulas[sheet.title], columns)
                if table and table.rows:
                    table.is_delimited = False
                    if len(visible) > 1:
                        table.notes.insert(0, _only_this_sheet(sheet.title))
                    return table
                empty = empty or table
        if not empty:
            raise BadFile(str(columns.no_header))
        return empty


def _only_this_sheet(title: str) -> str:
    note = _("Only the sheet “%s” was read. To import another, save the file with that one open.")
    return note % title


def _with_header(values: Any, formulas: Any, columns: Columns) -> Table | None:
    top = _records(values, formulas, HEADER_WITHIN)
    header = max(top, key=lambda record: columns.likeness(record.cells), default=None)
    if not (header and columns.likeness(header.cells)):
        return None
    below = dropwhile(lambda record: record.line <= header.line, _records(values, formulas))
    return below_header(header, below, columns)


def _bare(values: Any, formulas: Any, columns: Columns) -> Table | None:
    if not without_header(_records(values, formulas, HEADER_WITHIN), columns):
        return None
    return without_header(_records(values, formulas), columns)


def _records(values: Any, formulas: Any, last_row: int = LAST_ROW) -> Iterator[Record]:
    """The same sheet twice, because an empty cell and a formula with no result read alike."""
    for sheet in values, formulas:
        sheet.reset_dimensions()  # some programs write a wrong size, and rows would be lost
    rows = zip(
        values.iter_rows(max_col=MOST_COLUMNS),
        formulas.iter_rows(max_col=MOST_COLUMNS, values_only=True),
        strict=True,
    )
    for line, (cells, written) in enumerate(islice(rows, last_row), start=1):
        if written.count(None) == len(written):
            continue
        cells = cells[: max(at for at, each in enumerate(written) if each is not None) + 1]
        failed = [at for at, cell in enumerate(cells) if _has_failed(cell, written[at])]
        texts = ["#" if at in failed else _text(cell) for at, cell in enumerate(cells)]
        if any(texts):
            yield Record(line, texts, failed_formulas=failed)


def _has_failed(cell: Any, written: object) -> bool:
    was_never_worked_out = cell.value is None and written is not None and cell.data_type == "n"
    return bool(was_never_worked_out or cell.data_type == "e")


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format)
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case datetime() | time():
            return str(value).removesuffix(":00")
    return tidy(SURROGATE.sub("\ufffd", unescape(str(value))))


def _number(value: float, number_format: str) -> str:
    """Formats such as `000`, `0.00` and `0%` change what a number says, and so they are kept."""
    if not (fixed := FIXED_DECIMALS.fullmatch(number_format)):
        return f"{value:.15g}"
    decimals, percent = fixed.groups("")
    width = len(number_format.removesuffix("%"))
    return f"{value * (100 if percent else 1):0{width}.{len(decimals)}f}{percent}"
