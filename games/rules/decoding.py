"""From a file's bytes to its text."""

import re
from collections.abc import Collection

import chardet

UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)
LINE_END = re.compile(r"\r{0,2}\n|\r")


class Undecodable(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def detect(content: bytes, among: Collection[str]) -> str | None:
    """The likeliest of these encodings, or None if the file is not text."""
    return chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=among,
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]


def decode(content: bytes, encoding: str) -> str:
    """With plain line ends. Raises `Undecodable`, which names the first line that is wrong."""
    try:
        return LINE_END.sub("\n", content.decode(encoding))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        raise Undecodable(len(LINE_END.findall(before)) + 1) from None
