"""What arrives on a socket, through the real consumers."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.matches.consumers import ACTIONS
from okiya_site.common import consumers
from okiya_site.common.consumers import MAX_MESSAGE_BYTES, NOT_FOUND, NOT_UNDERSTOOD, TOO_BIG
from tests.fuzz.fuzzing import MB, mixtures, never, peak_bytes, seeded
from tests.okiya_site.access.trying import converse, undone

TEXT = mixtures("c3", "way 2", "card", "square 1 +8", "2", most=3)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
ACTS = st.fixed_dictionaries(
    {"type": st.just("act"), "move": TEXT | VALUES, "version": st.integers(0, 3) | VALUES},
    optional={"action": st.sampled_from(list(ACTIONS)) | VALUES, "order": VALUES},
)
OTHERS = st.fixed_dictionaries({"type": st.sampled_from(["ping", "echo", "seen"]) | VALUES})
FRAMES = (OTHERS | VALUES).map(json.dumps) | st.text(max_size=20) | st.binary(max_size=20)


def send(scene, frame, match="match", role="mover"):
    with undone() as changed:
        code, replies = converse(scene, role, f"/ws/matches/{scene.ids[match]}/", frame)
    return code, [reply["reason"] for reply in replies if reply["type"] == "refused"], changed


@seeded
@given(
    ACTS.map(json.dumps), st.sampled_from(["match", "iki"]), st.sampled_from(["mover", "waiter"])
)
def test_any_act_is_done_or_refused_with_a_reason(scene, frame, match, role):
    code, reasons, changed = send(scene, frame, match, role)
    assert [code == TOO_BIG, any(reasons), bool(changed)].count(True) == 1


@seeded
@given(FRAMES)
def test_any_frame_is_understood_or_closes_the_socket(scene, frame):
    code, _, changed = send(scene, frame, role="spectator")
    assert code in (None, NOT_UNDERSTOOD, TOO_BIG)
    assert not changed


@pytest.mark.parametrize("frame", ["[" * (MAX_MESSAGE_BYTES + 1), "茶" * 400, b"0" * MB], ids=len)
def test_a_message_past_the_limit_is_not_parsed(scene, monkeypatch, frame):
    monkeypatch.setattr(consumers, "json", type("Json", (), {"loads": never}))
    assert converse(scene, "mover", "/ws/", frame) == (TOO_BIG, [])


@pytest.mark.parametrize("field", ["type", "action", "order", "move", "version"])
def test_a_nasty_message_within_the_limit_takes_little_memory(scene, field):
    send(scene, "")  # templates load once
    for value in "[" * 480 + "]" * 480, "[" * 960, "9" * 960, "1e999", '"' + '\\"' * 480 + '"':
        frame = f'{{"type":"act","move":"a1","version":2,"{field}":{value}}}'
        assert len(frame) <= MAX_MESSAGE_BYTES
        assert peak_bytes(lambda frame: send(scene, frame), frame, ()) < 2 * MB


@pytest.mark.parametrize("digits", [19, 30, 200, 5000])
def test_a_number_that_no_match_can_have_is_refused(scene, digits):
    code, _ = converse(scene, "mover", f"/ws/matches/{'9' * digits}/", {"type": "act"})
    assert code in (NOT_FOUND, 403)
