"""A caller who has been told of a live match is no longer waited for."""

from datetime import timedelta

import pytest

from tests import factories

pytestmark = pytest.mark.django_db(transaction=True)  # a wait reads on another thread


@pytest.mark.parametrize(
    "path",
    [
        "/matches/{match}",
        "/matches",
        "/matches/{match}/wait?timeout=0",
        "/me/wait?timeout=0",
        "/challenges/{id}",
        "/challenges/{id}/wait?timeout=0",
    ],
)
def test_any_call_that_tells_of_the_match_starts_its_clocks(path, api, maple, iris, time):
    maker, friend = api(maple), api(iris)
    accepted = friend.post(f"/challenges/{maker.challenge('iris')['id']}/accept")
    time.passes(timedelta(minutes=2))
    maker.get("/me")
    match = friend.get(f"/matches/{accepted['match']}")
    assert (match["status"], len(match["to_move"]), match["absent"]) == ("playing", 1, ["maple"])

    maker.get(path.format(**accepted))
    match = friend.get(f"/matches/{accepted['match']}")
    assert (match["absent"], match["deadline"]) == ([], "2030-01-15T12:03:00Z")


def test_a_program_plays_many_at_once(api, maple, iris, time):
    program = api(factories.person("robot", is_program=True))
    for person in api(maple), api(iris):
        accepted = program.post(f"/challenges/{person.challenge('robot')['id']}/accept")
        assert person.get(f"/matches/{accepted['match']}")["absent"] == []


def test_a_name_may_have_an_at_sign_and_spaces(api, maple, iris):
    assert api(maple).challenge(" @Iris ")["seats"][1]["player"] == "iris"
    assert api(maple).get("/players/@iris")["name"] == "iris"
