"""A match stored by the first release, which every later one must load and replay."""

import json
from pathlib import Path

from tests.games.rules.iki.tables import (
    IKI,
    play,
)

STORED = json.loads(Path(__file__).with_name("stored_match.json").read_text(encoding="utf-8"))


def stored(name):
    return {"deck": STORED["deck"], **STORED[name]}


def test_it_replays_to_the_same_stored_states():
    moves, midway = STORED["moves"], STORED["moves_to_midway"]
    assert IKI.dump(play(IKI.load(stored("start")), *moves[:midway])) == stored("midway")
    end = play(IKI.load(stored("midway")), *moves[midway:])
    assert IKI.dump(end) == stored("end")
    assert IKI.load(stored("end")) == end


def test_the_order_of_stored_keys_does_not_matter():
    midway = stored("midway")
    state = IKI.load({**midway, "houses": dict(reversed(midway["houses"].items()))})
    assert list(state.houses) == sorted(midway["houses"])
