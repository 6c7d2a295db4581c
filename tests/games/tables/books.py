"""Workbooks for tests, also such as openpyxl would not write."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"


def book(*rows):
    made = Workbook()
    for row in rows:
        made.active.append(row)
    return made


def saved(made):
    made.save(file := BytesIO())
    return file.getvalue()


def zipped(parts, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(made):
    with ZipFile(BytesIO(saved(made))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(made, old, new):
    parts = parts_of(made)
    assert old.encode() in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old.encode(), new.encode())})
