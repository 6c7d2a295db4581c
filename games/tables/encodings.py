"""From a file's bytes to its text, in an encoding that is chosen or else detected."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules import decoding
from games.tables.errors import BadFile, at_line

# What spreadsheets save, besides Unicode.
OLDER = {
    "cp1252": gettext_lazy("Western, Windows"),
    "mac-roman": gettext_lazy("Western, Mac"),
    "cp1250": gettext_lazy("Central European"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1253": gettext_lazy("Greek"),
    "cp932": gettext_lazy("Japanese, Shift-JIS"),
    "gb18030": gettext_lazy("Simplified Chinese"),
    "big5hkscs": gettext_lazy("Traditional Chinese"),
    "cp949": gettext_lazy("Korean"),
}
USUAL = *decoding.UNICODE, *OLDER
# The others must be chosen, or “80 °C” in Windows-1252 could be taken for Korean or Chinese.
DETECTED = *decoding.UNICODE, "cp1252", "mac-roman", "cp1250", "cp1251", "cp1253", "cp932"
NOT_ASCII, CELL_END = re.compile(r"[^\0-\x7f]"), re.compile(r'[,;|"\0-\x1f]')
DOS_END = "\x1a"


def label(encoding: str) -> str:
    return f"{encoding} ({OLDER[encoding]})" if encoding in OLDER else encoding


def detect(content: bytes) -> str:
    if not (encoding := decoding.detect(content.rstrip(DOS_END.encode()), DETECTED)):
        raise BadFile(_("This file is not a table. Save your list as .xlsx or as CSV."))
    return encoding


def decode(content: bytes, encoding: str) -> str:
    try:
        return decoding.decode(content, encoding).rstrip(DOS_END)
    except decoding.Undecodable as error:
        problem = _("This is damaged, or is not %s. Choose another encoding, or save as CSV UTF-8.")
        raise BadFile(at_line(error.line, problem % label(encoding))) from None


def note(text: str, encoding: str) -> str:
    """Names the encoding. An older one is shown at work, so that a wrong guess can be seen."""
    read_as = _("The file was read as %s.") % label(encoding)
    if encoding in decoding.UNICODE or not (odd := NOT_ASCII.search(text)):
        return read_as
    before, after = text[: odd.start()], text[odd.start() :]
    cell = CELL_END.split(before[-40:])[-1] + CELL_END.split(after[:40])[0]
    words = {"line": before.count("\n") + 1, "text": cell.strip()}
    return f"{read_as} " + _("Check that line %(line)d should say “%(text)s”.") % words
