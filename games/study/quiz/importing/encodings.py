"""From a question file's bytes to its text.

Older encodings do not name themselves. One is believed only if its reading looks like writing and
no other's does.
"""

import codecs
import re
from contextlib import suppress

from django.utils.translation import gettext as _

from games.rules import decoding
from games.study.quiz.importing.errors import BadFile, at_line

WINDOWS, MAC, JAPANESE = "cp1252", "mac_roman", "cp932"
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_SMALL, _CAPITAL = "ß-öø-ÿœšž", "À-ÖØ-ÞŒŠŽ"
_ACCENTED = f"[{_SMALL}{_CAPITAL}]"
_LETTER = f"[A-Za-z{_SMALL}{_CAPITAL}]"
_SIGNS = "\xa0¡¿«»‘’“”„–—…•·€£¥¢§©®™°±×÷µ²³¹¼½¾ºª"  # noqa: RUF001
# What Western text does not do, and text read in the wrong encoding soon does.
GARBLED = re.compile(
    "|".join(
        [
            f"[^\0-\x7f{_SMALL}{_CAPITAL}{_SIGNS}]",
            f"{_ACCENTED}{{4}}|[ÂÃ][{_SIGNS}]|â€",
            f"[a-z{_SMALL}][{_CAPITAL}]|[A-Z{_CAPITAL}][{_CAPITAL}][a-z]|[{_CAPITAL}][A-Z][a-z]",
            f"[0-9?!.]{_ACCENTED}(?!re\\b|me\\b)|{_ACCENTED}[0-9]",
            f"(?<!{_LETTER})(?![àèéêôåøÀÈÉÅ×]){_ACCENTED}(?!{_LETTER})",
            f"{_LETTER}[‘“”„•€£¥¢§©®™±÷¼½¾¡¿«»]{_LETTER}|[0-9][¡¿]",  # noqa: RUF001
            f"(?<!{_LETTER})[”ìëÒÔÕ]{_LETTER}|[îÒÓÕ](?!{_LETTER})|í(?:s|t|d|m|ll|re|ve)\\b",
            f"¡(?![^!]{{0,300}}!)|¿(?![^?]{{0,300}}\\?)|[{_SMALL}][A-Z]|[a-z]{{2}}sí\\b",
        ]
    )
)
_KANA, _KANJI = "\u3041-\u30ff", "\u4e00-\u9fff"
NOT_JAPANESE = re.compile(f"[^\0-\x7f{_KANA}{_KANJI}\xa7-\xf7\u2010-\u303f\uff01-\uff5e]")
KANA = re.compile(f"[{_KANA}]")
KANJI_IN_A_WORD = re.compile(f"[A-Za-z0-9][{_KANJI}]|[{_KANJI}][A-Za-z]")
FIRST_RARE_KANJI = b"\x98\x9f"


def text_of(content: bytes) -> str:
    if content.startswith(WORKBOOKS):
        raise BadFile(
            _("This is a workbook (.xlsx, .xls, .ods) or a zip file. Save the sheet as CSV UTF-8.")
        )
    try:
        text = decoding.unicode_text(content)
    except decoding.Damaged:
        raise BadFile(_("The file is damaged, or is not text. Save it as CSV UTF-8.")) from None
    except decoding.NotUnicode as error:
        if not (text := _older_text(content)):
            problem = _("The text’s encoding cannot be told for sure. Save the file as CSV UTF-8.")
            raise BadFile(at_line(error.line, problem)) from None
    return decoding.with_plain_line_ends(text).rstrip("\x1a")  # DOS's end of file


def _older_text(content: bytes) -> str:
    readings = set()
    for encoding in () if content.startswith(codecs.BOM_UTF8) else (WINDOWS, MAC, JAPANESE):
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            if _is_japanese(text) if encoding == JAPANESE else not GARBLED.search(text):
                readings.add(text)
    return readings.pop() if len(readings) == 1 else ""


def _is_japanese(text: str) -> bool:
    """Other encodings pass for kanji too, but for rare ones or in the middle of words."""
    if NOT_JAPANESE.search(text):
        return False
    if len(KANA.findall(text)) > 2:
        return True
    common = all(sign.encode(JAPANESE) < FIRST_RARE_KANJI for sign in set(text))
    return common and not KANJI_IN_A_WORD.search(text)
