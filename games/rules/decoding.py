"""From a file's bytes to its text, in whichever form of Unicode it was saved."""

import codecs
import re

LINE_END = re.compile(r"\r{0,2}\n|\r")


class Damaged(ValueError):
    """It begins as UTF-16 or UTF-32, and does not go on so."""


class NotUnicode(ValueError):
    """It may be in an older encoding. `line` is the first that is not UTF-8."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def unicode_text(content: bytes) -> str:
    try:
        if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            return content.decode("utf-32")
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return content.decode("utf-16")
        if b"\0" in content[:2]:
            return content.decode("utf-16-le" if content[0] else "utf-16-be")
    except UnicodeDecodeError:
        raise Damaged from None
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode()
        raise NotUnicode(with_plain_line_ends(before).count("\n") + 1) from None


def with_plain_line_ends(text: str) -> str:
    return LINE_END.sub("\n", text)
