from functools import cache

import pytest

from games.rules.okiya.review import review
from games.study.review import services

_remembered = cache(review)


@pytest.fixture(autouse=True)
def _each_game_is_solved_once(monkeypatch):
    monkeypatch.setattr(services, "review", _remembered)
