import re
import struct
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from games.tables import files
from games.tables.columns import Columns
from games.tables.errors import BadFile
from tests.fuzz.fuzzing import MB, peak_bytes, seeded
from tests.games.tables.books import SHEET, book, edited, parts_of, saved, zipped

COLUMNS = Columns({"key": "key", "value": "value"}, ["key", "value"], "No header.")
HEADER = "Key", "Value"
PLAIN = book(HEADER, ("a", "b"))


def table(content):
    return files.read(content).table(COLUMNS)


def values(content):
    return [(row.line, row.cells["value"]) for row in table(content).rows]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1603, "General", "1603"),
        (0.1 + 0.2, "General", "0.3"),
        (0, "General", "0"),
        (0.5, "0%", "50%"),
        (2.5, "0.00", "2.50"),
        (7, "000", "007"),
        (True, "General", "TRUE"),
        (date(1968, 10, 23), "dd/mm/yyyy", "1968-10-23"),
        (datetime.fromisoformat("2030-01-15T09:30"), "dd/mm/yyyy hh:mm", "2030-01-15 09:30"),
        (time(9, 30), "hh:mm", "09:30"),
        (" two_x000D_\nlines\xa0", "General", "two\nlines"),
        (CellRichText("Ma", TextBlock(InlineFont(b=True), "rie")), "General", "Marie"),
    ],
)
def test_a_cell_reads_as_it_looks(value, number_format, text):
    made = book(HEADER, ("a", value))
    made.active["B2"].number_format = number_format
    made.active["B2"].hyperlink = "https://example.org/"
    assert values(saved(made)) == [(2, text)]


def test_a_formula_gives_its_saved_result_or_is_named():
    made = book((*HEADER, "Spare"), ("a", "=A2", "=1/0"))
    formula = '<c r="B2"><f>A2</f><v /></c>'
    assert values(edited(made, formula, '<c r="B2" t="str"><f>A2</f><v>a</v></c>')) == [(2, "a")]
    assert values(edited(made, formula, '<c r="B2" t="str"><f>A2</f><v></v></c>')) == [(2, "")]
    for content in saved(made), edited(made, formula, '<c r="B2" t="e"><v>#N/A</v></c>'):
        with pytest.raises(BadFile, match=r"^Line 2: A formula"):
            table(content)


@pytest.mark.parametrize("size", ["A1", "A1:XFD1048576"])
def test_rows_keep_their_numbers_whatever_size_the_sheet_claims(size):
    made = book(["Our list"], [], (None, *HEADER), (1, "a", "b"), [], (2, "c", "d"))
    assert values(edited(made, 'ref="A1:C6"', f'ref="{size}"')) == [(4, "b"), (6, "d")]


def test_a_row_beyond_excels_last_ends_the_sheet():
    far = '<row r="99999999999"><c><v>1</v></c></row></sheetData>'
    assert values(edited(PLAIN, "</sheetData>", far)) == [(2, "b")]


def test_the_open_sheet_is_read_or_else_the_first_that_fits_and_never_a_hidden_one():
    made = book(["Read me"])
    for title in "Hidden", "Old", "New":
        sheet = made.create_sheet(title)
        sheet.append(HEADER)
        sheet.append(("a", title))
    made["Hidden"].sheet_state = "hidden"
    assert values(saved(made)) == [(2, "Old")]
    made.active = made["New"]
    assert values(saved(made)) == [(2, "New")]
    assert "Only the sheet “New”" in table(saved(made)).notes[0]


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ENTITY = b'<!DOCTYPE x [<!ENTITY a "b">]>'
REFUSED = {
    r"\(.xls\) files": OLD_OFFICE,
    "password": OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    r"\(.ods\) files": zipped({"mimetype": "", "content.xml": ""}),
    "Numbers": zipped({"Index/Document.iwa": ""}),
    "PDF": b"%PDF-1.7",
    "ZIP files": zipped({"list.csv": ""}),
    "^ZIP": zipped(parts_of(PLAIN), ZIP_BZIP2),
    "damaged": saved(PLAIN)[:-30],
    "is damaged": zipped(parts_of(PLAIN) | {SHEET: ENTITY + parts_of(PLAIN)[SHEET]}),
    "No header": saved(book()),
}


@pytest.mark.parametrize("said", REFUSED)
def test_another_kind_of_file_is_named(said):
    with pytest.raises(BadFile, match=said):
        table(REFUSED[said])


def test_a_workbook_that_unpacks_to_too_much_is_never_unpacked_even_if_it_lies():
    size = 40 * MB
    honest = zipped(parts_of(PLAIN) | {"xl/styles.xml": b" " * size})
    lying = honest.replace(struct.pack("<I", size), struct.pack("<I", 100))
    for content, said in (honest, "more than 10 MB"), (lying, "damaged"):
        with pytest.raises(BadFile, match=said):
            table(content)
        assert peak_bytes(table, content, BadFile) < MB


@seeded
@given(st.integers(0, 5000), st.binary(min_size=1, max_size=4), st.booleans())
def test_a_damaged_workbook_is_read_or_clearly_refused(place, noise, inside):
    def damaged(content):
        at = place % len(content)
        return content[:at] + noise + content[at + len(noise) :]

    parts = parts_of(PLAIN)
    content = zipped(parts | {SHEET: damaged(parts[SHEET])}) if inside else damaged(zipped(parts))
    with suppress(BadFile):
        assert len(table(content).rows) <= 1


def with_sheets(parts, count):
    """Every sheet is the same part of the archive, so that they take no more room than one."""
    contents = parts["xl/workbook.xml"].decode()
    [one] = re.findall("<sheet .*?/>", contents)
    many = "".join(one.replace('"Sheet"', f'"{number}"') for number in range(count))
    return parts | {"xl/workbook.xml": contents.replace(one, many)}


@pytest.mark.parametrize(
    ("part", "end", "filling", "sheets"),
    [
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 300_000, 1),
        (SHEET, b"</sheetData>", b" " * MB, 100),
    ],
    ids=["styles", "one part for many sheets"],
)
def test_a_small_workbook_that_would_take_long_to_read_is_refused(part, end, filling, sheets):
    parts = parts_of(PLAIN)
    parts[part] = re.sub(b"<dimension.*?>", b"", parts[part]).replace(end, filling + end)
    with pytest.raises(BadFile, match="too many cells"):
        table(zipped(with_sheets(parts, sheets)))


def test_a_sheet_without_a_list_at_its_top_is_read_no_further():
    damage = '<row r="200"/><row r="300"><c><v>not a number</v></c></row></sheetData>'
    content = edited(book(["Notes"]), "</sheetData>", damage)
    with pytest.raises(BadFile, match="No header"):
        files.read(content).table(replace(COLUMNS, is_listed=str.isdigit))
