import unicodedata
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.tables import files
from games.tables.errors import BadFile
from tests.fuzz.fuzzing import MB, never, peak_bytes, seeded
from tests.games.study.quiz.test_question_files import HEADER, PLAIN, ROW, entries

LARGEST = files.MOST_MEGABYTES * MB
PIECES = st.sampled_from([HEADER, ROW, "sep=", *'\n\r",;\t \0é茶\\']).map(str.encode)


@settings(seeded, max_examples=3 * seeded.max_examples)
@given(
    st.sampled_from([b"", PLAIN.encode(), PLAIN.encode("utf-16"), PLAIN[:-1].encode()]),
    st.lists(PIECES | st.binary(max_size=6), max_size=20),
)
def test_any_bytes_are_read_or_clearly_refused(start, pieces):
    with suppress(BadFile):
        for entry in entries(start + b"".join(pieces)):
            entry.question.clean_fields(exclude=["category"])


def test_a_file_past_the_limit_is_not_read_to_its_end():
    file = BytesIO(b"," * 2 * LARGEST)
    with pytest.raises(BadFile, match="larger than"):
        files.content_of(file)
    assert file.tell() == LARGEST + 1


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73", "\u0301\u200b"])
def test_a_heap_of_accents_is_not_put_in_order(monkeypatch, marks):
    """That would take time by the square of its height."""
    normalize = unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: (never if text[1000:] else normalize)(form, text),
    )
    with pytest.raises(BadFile, match="longer than"):
        entries(PLAIN.replace("Which?", marks * 60_000))


def filled(start, piece):
    return start.encode() + piece * ((LARGEST - len(start)) // len(piece))


NASTY = {
    "one line": ("", b"a"),
    "quotes": (PLAIN, b'"'),
    "digits": (PLAIN, b"9"),
    "empty cells": (PLAIN + ROW, b","),
    "full cells": (PLAIN + ROW, b",a"),
    "open quote": (PLAIN + '"', b"a\n"),
    "not unicode": (PLAIN, b"\xa1"),
}


@pytest.mark.parametrize("name", NASTY)
def test_a_nasty_file_within_the_limit_takes_bounded_memory(name):
    assert peak_bytes(entries, filled(*NASTY[name]), BadFile) < 25 * LARGEST
