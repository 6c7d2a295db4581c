import pytest

from games.lobby.models import Challenge


def test_bots_are_listed_weakest_first_and_accept_at_once(api, maple):
    caller = api(maple)
    assert [bot["name"] for bot in caller.get("/bots?game=iki")] == ["Kozo", "Tedai", "Banto"]
    made = caller.challenge("Kozo", "kozo", game="iki", clock={"days": 3})
    match = caller.get(f"/matches/{made['match']}")
    assert [seat["player"] for seat in match["seats"]] == ["maple", "Kozo", "Kozo"]
    assert match["clock"] == {"days": 3}


def test_a_clock_of_hours_is_correspondence(api, maple):
    caller = api(maple)
    made = caller.challenge("Kozo", game="iki", clock={"hours": 12})
    match = caller.get(f"/matches/{made['match']}")
    assert made["clock"] == match["clock"] == {"hours": 12}
    assert [seat["seconds_left"] for seat in match["seats"]] == [None, None]


def test_the_match_starts_when_every_seat_is_taken(api, maple, iris, pine):
    made = api(maple).challenge("iris", "pine", game="iki")
    accept = f"/challenges/{made['id']}/accept"
    assert made["match"] is None
    assert api(iris).post(accept)["match"] is None
    assert api(pine).post(accept)["match"] == api(maple).get(f"/challenges/{made['id']}")["match"]
    assert Challenge.objects.get().match


def test_only_the_invited_accept_and_only_once(api, maple, iris, pine):
    accept = f"/challenges/{api(maple).challenge('iris')['id']}/accept"
    api(pine).post(accept, status=403)
    api(maple).post(accept, status=403)
    assert api(iris).post(accept)["match"]
    api(iris).post(accept, status=409)
    api(pine).post(accept, status=409)


@pytest.mark.parametrize(("who", "action"), [("iris", "decline"), ("maple", "cancel")])
def test_a_challenge_is_listed_until_it_is_closed(api, maple, iris, pine, who, action):
    callers = {"maple": api(maple), "iris": api(iris)}
    made = callers["maple"].challenge("iris", options={"format": "sets"})
    assert callers["maple"].get("/challenges") == callers["iris"].get("/challenges") == [made]
    assert api(pine).get("/challenges") == []
    api(pine).post(f"/challenges/{made['id']}/{action}", status=403)
    callers[who].post(f"/challenges/{made['id']}/{action}")
    assert callers["iris"].get("/challenges") == []
    callers["iris"].post(f"/challenges/{made['id']}/accept", status=409)


@pytest.mark.parametrize(
    "changes",
    [
        {"game": "go"},
        {"opponents": []},
        {"opponents": ["maple"]},
        {"opponents": ["no\0body"]},
        {"opponents": ["\ud800"]},
        {"opponents": ["Kozo"]},
        {"rated": "yes"},
        {"clock": {}},
        {"clock": {"seconds": 10**30}},
        {"clock": {"seconds": 180, "days": 3}},
        {"clock": {"hours": 5}},
        {"clock": {"hours": 8, "days": 1}},
        {"options": {"format": "best of %s"}},
        {"options": {"\0": "single"}},
    ],
    ids=ascii,
)
def test_a_bad_challenge_is_refused(api, maple, changes):
    api(maple).challenge("Sparrow", status=422, **changes)
    assert not Challenge.objects.exists()
