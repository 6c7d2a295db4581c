import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.iki import toml_text
from games.rules.iki.deck import OWN_DECK
from games.rules.iki.deck_file import LARGEST_FILE, DeckError, load_deck, stored_deck
from tests.fuzz.fuzzing import MB, mixtures, never, peak_bytes, seeded

LINES = OWN_DECK.read_text(encoding="utf-8").splitlines()
VALUES = [
    *["0", "-1", "100", "1.5", "nan", "true", "2030-01-15", "12:00:00", "0x" + "f" * 5000],
    *['""', '"\\u0000"', '"starter"', "[]", "[[]]", "[{}]", "{}", "{ mon = [] }", "{ take = 1 }"],
]
NOISE = mixtures(*VALUES, *"[]{}=.,#\n", '"""', "kanji", "cards", most=6)


@pytest.fixture
def load(tmp_path):
    def load(content):
        (path := tmp_path / "deck.toml").write_bytes(content)
        return load_deck(path)

    return load


@st.composite
def damaged_decks(draw):
    lines = LINES.copy()
    at = draw(st.sampled_from([at for at, line in enumerate(lines) if line[:1] not in "#"]))
    name = lines[at].partition("=")[0]
    lines[at] = draw(st.sampled_from(VALUES).map(f"{name}= ".__add__) | NOISE)
    encoding = draw(st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1252"]))
    return "\n".join(lines).encode(encoding, "replace")


@seeded
@given(damaged_decks() | st.binary(max_size=30))
def test_any_file_is_a_deck_that_can_be_stored_or_is_refused(load, content):
    with suppress(DeckError):
        deck = load(content)
        assert stored_deck(deck.source).cards == deck.cards


def test_a_file_past_the_limit_is_neither_kept_nor_parsed(load, monkeypatch):
    monkeypatch.setattr(toml_text, "parse", never)
    assert peak_bytes(load, b"#" * 10 * MB, DeckError) < MB


@pytest.mark.parametrize("part", [b"a.", b"a . ", b'"a".', b"'a'.", b'"\\"".', b'"".'])
@pytest.mark.parametrize("line", [b"%sa = 1", b"[%sa]", b"a = { %sa = 1 }"])
def test_a_key_of_endless_parts_is_not_parsed(load, monkeypatch, part, line):
    """It would cost the parser time and memory by the square of its length."""
    monkeypatch.setattr(tomllib, "loads", never)
    with pytest.raises(DeckError, match="line 2 has a key of too many parts"):
        load(b"\n" + line % (part * 30_000))


def filled(start, piece, end=b""):
    return start + piece * ((LARGEST_FILE - len(start + end)) // len(piece)) + end


NASTY = {
    "lists": filled(b"a=", b"["),
    "tables": filled(b"a=", b"{a="),
    "digits": filled(b"name=", b"9"),
    "hex": filled(b"name=0x", b"f"),
    "quotes": filled(b"a=", b'"'),
    "dots and quotes": filled(b"a", b'."' * 10 + b"\n"),
    "long key": filled(b"", b"a", b"=1"),
    "long key twice": b"[%s]\n" % (b"a" * 90_000) * 2,
    "emblems": filled(b"#\xe9\n", b"kanji="),
}


@pytest.mark.parametrize("name", NASTY)
def test_a_nasty_file_within_the_limit_is_refused_briefly_and_in_little_memory(load, name):
    assert peak_bytes(load, NASTY[name], DeckError) < 40 * MB
    with pytest.raises(DeckError) as refusal:
        load(NASTY[name])
    assert len(str(refusal.value)) < 1000
