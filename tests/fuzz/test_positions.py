"""Okiya's positions, in the rules, on the analysis board and in `okiya solve`; and IKI's moves."""

from contextlib import suppress
from functools import cache
from itertools import chain, repeat
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.errors import RulesError
from games.rules.game import GAMES
from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import FullBoard, Position
from games.study.analysis import reading
from games.study.analysis.forms import LONGEST_TEXT, LineForm
from okiya_site.management.commands import solve
from tests.factories import DEAL, FULL_BOARD
from tests.fuzz.fuzzing import KB, MB, mixtures, never, peak_bytes, seeded

IKI = GAMES["iki"]
BEGINNINGS = st.integers(0, 64).map(lambda length: f"{DEAL} {FULL_BOARD}"[:length])
NOISE = mixtures(DEAL, *CELL_NAMES, "?position=", "&then=", "&full_board=", "%00", "%ff", "#")
POSITIONS = st.builds("{} {}".format, BEGINNINGS, NOISE) | BEGINNINGS | NOISE


@seeded
@given(POSITIONS)
def test_any_text_is_a_position_or_is_refused(text):
    with suppress(RulesError):
        position = Position.parse(text)
        assert Position.parse(str(position)) == position


@seeded
@given(POSITIONS, st.just("") | NOISE)
def test_anything_pasted_is_analysed_or_explained(position, then):
    form = LineForm({"position": position, "then": then})
    if form.is_valid():
        assert sorted(form.line.position.deal) == list(range(16))
    else:
        assert all(0 < len(said) < 1000 for said in chain(*form.errors.values()))


@pytest.mark.parametrize("field", ["position", "then"])
def test_a_paste_past_the_limit_is_not_read(monkeypatch, field):
    for reader in "query_in", "read_position", "read_moves":
        monkeypatch.setattr(reading, reader, never)
    assert "too long" in LineForm({field: "a" * (LONGEST_TEXT + 1)}).errors[field][0]


@pytest.mark.parametrize("piece", ["9", "a1", "a ", '"', "%", "&a=", "\ufdfa", "\u0301\u0316"])
def test_a_paste_within_the_limit_takes_little_memory(piece):
    LineForm({"position": "x"}).is_valid()  # translations load once
    for text in piece * LONGEST_TEXT, f"{DEAL} {piece * LONGEST_TEXT}":
        form = LineForm({"position": text[:LONGEST_TEXT]})
        assert peak_bytes(LineForm.is_valid, form, ()) < MB


def solver_reads(chunks):
    for line in solve.read_lines(iter(chunks)):
        with suppress(RulesError):
            solve.parse(line, FullBoard.DRAW)


@seeded
@given(
    st.lists(POSITIONS, max_size=3).map("\n".join),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32"]),
    st.binary(max_size=4),
    st.integers(1, 50),
)
def test_solve_reads_any_bytes_however_they_are_cut(text, encoding, damage, size):
    content = text.encode(encoding, "surrogatepass") + damage
    solver_reads(content[at : at + size] for at in range(0, len(content), size))


@pytest.mark.parametrize("byte", [b"9", b" ", b"\0", b"\xff"])
def test_solve_neither_keeps_nor_parses_an_endless_line(monkeypatch, byte):
    monkeypatch.setattr(Position, "parse", never)
    assert peak_bytes(solver_reads, repeat(byte * 8 * KB, 500), ()) < 256 * KB


@cache
def iki_states():
    """Several for each thing that a random match asks."""
    chance, states = Random(1), {}
    state = IKI.set_up(3, {}, chance)
    while moves := IKI.legal_moves(state):
        states[state.asked, state.turn % 3] = state
        state = IKI.play(state, chance.choice(moves))
    return [*states.values(), state]


VERBS = "income", "end", "undo", "way", "card", "building", "house", "visit", "shop", "square"
TARGETS = [
    *"0123456789",
    "flex",
    "A1",
    "B2",
    "C3",
    "D4",
    "E5",
    "inn",
    "sawyer",
    "1 +8",
    "8 +999992",
]


@seeded
@given(st.sampled_from(TARGETS) | mixtures(*TARGETS, "+", most=3))
def test_any_text_is_a_listed_iki_move_or_is_refused(target):
    for state in iki_states():
        for move in target, *(f"{verb} {target}".strip() for verb in VERBS):
            with suppress(RulesError):
                IKI.play(state, move)
                assert move in [*IKI.legal_moves(state), "undo"]


@pytest.mark.parametrize(
    "move", ["square 1 +999992", "square 1 +" + "8" * 190, "card " + "a" * 195], ids=len
)
def test_a_long_iki_move_takes_little_memory(move):
    for state in iki_states():
        assert peak_bytes(lambda state: IKI.play(state, move), state, RulesError) < 64 * KB
