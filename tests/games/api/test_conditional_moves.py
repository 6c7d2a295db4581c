import pytest

from tests import factories
from tests.factories import SLOW


@pytest.fixture
def match(maple, iris):
    return factories.match(maple, iris, "c4", SLOW)


@pytest.fixture
def path(match):
    return f"/matches/{match.pk}/conditional-moves"


def test_lines_are_saved_played_and_removed(api, match, path, maple, iris):
    planner, opponent = api(maple), api(iris)
    before = opponent.get(f"/matches/{match.pk}")
    saved = planner.post(path, {"version": 1, "lines": [["d4", "a1"], ["B3", "c3", "d1", "c1"]]})
    assert saved == {"version": 1, "lines": [["b3", "c3", "d1", "c1"], ["d4", "a1"]], "played": []}
    assert opponent.get(f"/matches/{match.pk}") == before
    assert opponent.get(path)["lines"] == []

    after = opponent.move(before, "b3")
    assert (after["state"]["moves"], after["to_move"]) == (["c4", "b3", "c3"], ["iris"])
    assert planner.get(path) == {"version": 3, "lines": [["d1", "c1"]], "played": ["b3", "c3"]}
    assert planner.post(path, {"version": 3, "lines": []})["lines"] == []


@pytest.mark.parametrize(
    ("version", "lines", "status"),
    [
        (0, [["b3", "c3"]], 409),
        (1, [["b3", "c3"], ["b3", "d3"]], 422),
        (1, [["b3", "c3"], ["a1", "b3"]], 422),
        (1, [["b3", "c3"]] * 31, 422),
        (1, [["b3"] * 17], 422),
        (1, [["b3", "\0"]], 422),
        (1, ["b3 c3"], 422),
    ],
)
def test_what_is_refused_leaves_the_old_lines(api, path, maple, version, lines, status):
    planner = api(maple)
    planner.post(path, {"version": 1, "lines": [["d4", "a1"]]})
    planner.post(path, {"version": version, "lines": lines}, status)
    assert planner.get(path)["lines"] == [["d4", "a1"]]
