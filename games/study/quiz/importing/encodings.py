"""From a question file's bytes to its text, in an encoding that is chosen or else detected."""

import re
from dataclasses import dataclass
from typing import IO

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules import decoding
from games.study.quiz.importing.errors import BadFile, at_line

MOST_MEGABYTES = 2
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


@dataclass(frozen=True)
class Text:
    text: str
    encoding: str

    @property
    def note(self) -> str:
        """Names the encoding. An older one is shown at work, so that a wrong guess can be seen."""
        note = _("The file was read as %s.") % label(self.encoding)
        if self.encoding in decoding.UNICODE or not (odd := NOT_ASCII.search(self.text)):
            return note
        before, after = self.text[: odd.start()], self.text[odd.start() :]
        cell = CELL_END.split(before[-40:])[-1] + CELL_END.split(after[:40])[0]
        words = {"line": before.count("\n") + 1, "text": cell.strip()}
        return f"{note} " + _("Check that line %(line)d should say “%(text)s”.") % words


def label(encoding: str) -> str:
    return f"{encoding} ({OLDER[encoding]})" if encoding in OLDER else encoding


def content_of(file: IO[bytes]) -> bytes:
    most = MOST_MEGABYTES * 1024 * 1024
    if len(content := file.read(most + 1)) > most:
        raise BadFile(_("The file is larger than %d MB. Split it.") % MOST_MEGABYTES)
    return content


def text_of(content: bytes, chosen: str = "") -> Text:
    if not (encoding := chosen or decoding.detect(content.rstrip(DOS_END.encode()), DETECTED)):
        raise BadFile(
            _("This is not text. Save a workbook (.xlsx, .xls, .ods) as CSV UTF-8 first.")
        )
    try:
        return Text(decoding.decode(content, encoding).rstrip(DOS_END), encoding)
    except decoding.Undecodable as error:
        problem = _("This is damaged, or is not %s. Choose another encoding, or save as CSV UTF-8.")
        raise BadFile(at_line(error.line, problem % label(encoding))) from None
