"""What kind of file this is, and whether it is small enough to read."""

import zlib
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from games.tables import encodings
from games.tables.delimited import Text
from games.tables.errors import BadFile
from games.tables.table import Source

MEGABYTE = 1024 * 1024
MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES = 2, 10

ZIP, OLD_OFFICE, PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def content_of(file: IO[bytes]) -> bytes:
    most = MOST_MEGABYTES * MEGABYTE
    if len(content := file.read(most + 1)) > most:
        raise BadFile(_("The file is larger than %d MB. Split it.") % MOST_MEGABYTES)
    return content


def may_be_text(content: bytes) -> bool:
    return not content.startswith((ZIP, OLD_OFFICE, PDF))


def read(content: bytes, encoding: str = "") -> Source:
    """It goes by the content, since a file's name is often wrong. Raises `BadFile`."""
    if content.startswith(ZIP):
        from games.tables.workbooks import Workbook  # openpyxl would slow every start-up

        return Workbook(_unpacked(content))
    if content.startswith(OLD_OFFICE) and ENCRYPTED in content:
        raise BadFile(_("This workbook is protected by a password. Save a copy without one."))
    if content.startswith(OLD_OFFICE):
        raise _other_kind("Excel 97–2003 (.xls)")
    if content.startswith(PDF):
        raise _other_kind("PDF")
    encoding = encoding or encodings.detect(content)
    return Text(encodings.decode(content, encoding), encoding)


def _unpacked(content: bytes) -> bytes:
    """The same archive without compression. No part gets more room than it declares."""
    copy = BytesIO()
    try:
        with ZipFile(BytesIO(content)) as packed, ZipFile(copy, "w") as unpacked:
            _check(packed)
            for part in {part.filename: part for part in packed.infolist()}.values():
                with packed.open(part) as opened:
                    unpacked.writestr(part.filename, opened.read(part.file_size))
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, IndexError) as error:
        raise BadFile(_("This workbook is damaged. Open it, and save it again.")) from error
    return copy.getvalue()


def _check(archive: ZipFile) -> None:
    names, parts = archive.namelist(), archive.infolist()
    if "content.xml" in names:
        raise _other_kind("OpenDocument (.ods)")
    if any(name.endswith((".iwa", "Index.zip")) for name in names):
        raise _other_kind("Numbers (.numbers)")
    if "xl/workbook.bin" in names:
        raise _other_kind("Excel (.xlsb)")
    if "word/document.xml" in names:
        raise _other_kind("Word (.docx)")
    # Python cannot limit what the other methods unpack to, and no workbook uses them.
    is_plain = all(part.compress_type in (ZIP_STORED, ZIP_DEFLATED) for part in parts)
    if "[Content_Types].xml" not in names or not is_plain:
        raise _other_kind("ZIP")
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
        problem = _("This workbook unpacks to more than %d MB. Copy the list into a new one.")
        raise BadFile(problem % MOST_UNPACKED_MEGABYTES)


def _other_kind(kind: str) -> BadFile:
    return BadFile(_("%s files cannot be read. Save your list as .xlsx or as CSV.") % kind)
