"""The system check names whatever part a registered game lacks."""

import threading
from copy import copy
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from pydantic import BaseModel, create_model

from games.boards import checks
from games.boards.registry import Entry
from games.rules.game import Bot
from tests.third_game.games.boards.schemas.nim import NimState
from tests.third_game.games.rules.nim import Nim

NIM = Entry(Nim(), NimState, NimState, "boards/nim/rules.html")


@pytest.fixture
def register(monkeypatch, settings):
    """Add an entry to the two real ones, and run `okiya check`."""
    [engine] = settings.TEMPLATES
    own = settings.PACKAGE_DIR.parent / "tests/third_game/templates"
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], own]}]

    def check(entry):
        monkeypatch.setattr(checks, "ENTRIES", [*checks.ENTRIES, entry])
        call_command("check", tags=["games"])

    return check


def test_whole_games_pass(register, capsys):
    register(NIM)
    assert "no issues" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("part", "value", "named"),
    [
        ("slug", None, "no `slug`"),
        ("name", "", "no `name`"),
        ("summary", "", "no `summary`"),
        ("bots", (), "no `bots`"),
        ("slug", "n" * 21, "`slug` must be"),
        ("slug", "okiya", "Two games have the slug “okiya”"),
        ("slug", "go", "boards/go/_board.html is missing"),
        ("has_assists", True, "boards/nim/_assists.html is missing"),
        ("has_review", True, "boards/nim/_review_button.html is missing"),
        ("live_clocks", ((60, 0),), "`live_clocks` must hold three"),
        ("seats", range(2, 5), "needs a `scores` method"),
        ("prepares", ("level",), "needs a `prepare` method"),
        ("bots", (Bot("Old Magpie", 1000, ""),), "the bot's name “Old Magpie”"),
        ("bots", (Bot("KOI", 1000, ""),), "Two bots have the name “koi”"),
        ("lock", threading.Lock(), "cannot be pickled"),
    ],
)
def test_a_fault_of_the_rules_is_named(register, part, value, named):
    rules = copy(NIM.rules)
    setattr(rules, part, value)
    with pytest.raises(SystemCheckError, match=named):
        register(replace(NIM, rules=rules))


@pytest.mark.parametrize(
    ("part", "value", "named"),
    [
        ("rules_page", "", "no `rules_page`"),
        ("rules_page", "boards/nim/how.html", "boards/nim/how.html is missing"),
        ("presenter", "games.boards.nim.Board", "`presenter` games.boards.nim.Board cannot be"),
        ("state_schema", None, "`state_schema` must be a pydantic model"),
        ("setup_schema", dict, "`setup_schema` must be a pydantic model"),
        ("state_schema", BaseModel, "`state_schema` needs a class method `of"),
        ("setup_schema", create_model("IkiSetup", __base__=NimState), "Two schemas .* “IkiSetup”"),
        ("more_pages", (("Openings", "nim_openings"),), "the route “nim_openings”"),
    ],
)
def test_a_fault_of_the_entry_is_named(register, part, value, named):
    with pytest.raises(SystemCheckError, match=named):
        register(replace(NIM, **{part: value}))
