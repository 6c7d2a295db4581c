import pytest

from games.matches.models import Match


def names(challenge):
    return [seat["player"] for seat in challenge["seats"]]


@pytest.mark.parametrize("body", ["", {}, {"bot": None}])
def test_the_maker_starts_with_those_seated(api, maple, iris, pine, body):
    maker = api(maple)
    path = f"/challenges/{maker.challenge('pine', None, None, game='iki')['id']}"
    assert "needs at least 2 players" in maker.post(f"{path}/start", body, 422)["detail"]
    assert api(iris).post(f"{path}/accept")["match"] is None
    api(iris).post(f"{path}/start", body, 403)
    started = maker.post(f"{path}/start", body)
    assert (started["status"], names(started)) == ("started", ["maple", "iris"])
    assert names(maker.get(f"/matches/{started['match']}")) == ["maple", "iris"]
    assert maker.get(path) == started
    maker.post(f"{path}/start", body, 409)
    api(pine).post(f"{path}/accept", status=409)


def test_a_bot_takes_each_empty_seat(api, maple):
    maker = api(maple)
    path = f"/challenges/{maker.challenge(None, None, game='iki')['id']}/start"
    for name in "Sparrow", "maple", "nobody", "", "\0":
        assert "Kozo, Tedai, Banto" in maker.post(path, {"bot": name}, 422)["detail"]
    maker.post(path, {"bot": 3}, 422)
    started = maker.post(path, {"bot": "Tedai"})
    assert (names(started), started["match"]) == (
        ["maple", "Tedai", "Tedai"],
        Match.objects.get().pk,
    )


def test_only_a_waiting_table_can_be_started(api, maple):
    maker = api(maple)
    maker.post(f"/challenges/{maker.challenge(None)['id']}/start", {"bot": "Sparrow"}, 422)
    path = f"/challenges/{maker.challenge(None, None, game='iki')['id']}"
    maker.post(f"{path}/cancel")
    maker.post(f"{path}/start", {"bot": "Kozo"}, 409)
    maker.post("/challenges/nothing/start", status=404)


@pytest.mark.parametrize(
    ("fields", "status"), [({}, "declined"), ({"closes_on_decline": False}, "waiting")]
)
def test_a_decline_closes_a_table_unless_its_maker_said_otherwise(
    api, maple, iris, pine, fields, status
):
    made = api(maple).challenge("iris", "pine", game="iki", **fields)
    assert api(iris).post(f"/challenges/{made['id']}/decline")["status"] == status


@pytest.fixture
def draft(api, maple, iris, pine):
    """The address of a match of three in which nobody has moved."""
    made = api(maple).challenge("iris", "pine", game="iki", clock={"days": 3})
    api(iris).post(f"/challenges/{made['id']}/accept")
    last = api(pine).post(f"/challenges/{made['id']}/accept")
    return f"/matches/{last['match']}"


def test_abort_calls_off_a_table_of_any_size(api, iris, draft):
    aborted = api(iris).post(f"{draft}/abort")
    assert (aborted["status"], aborted["ending"]) == ("aborted", "abort")


def test_leave_gives_up_one_seat_until_too_few_would_stay(api, iris, pine, draft):
    match = api(iris).post(f"{draft}/leave")
    assert match["status"] == "playing"
    for field in "left", "unrated":
        assert [seat[field] for seat in match["seats"]] == [False, True, False]
    for call in "leave", "abort":
        api(iris).post(f"{draft}/{call}", status=403)
    assert api(pine).post(f"{draft}/leave")["status"] == "aborted"


def test_the_description_lets_a_start_have_no_body(client, db):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert not paths["/api/v1/challenges/{id}/start"]["post"]["requestBody"]["required"]
