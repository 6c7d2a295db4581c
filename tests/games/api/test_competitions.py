import pytest

from games.competitions.tasks import sweep_competitions
from tests.games.competitions.hosting import SECOND, people

pytestmark = pytest.mark.usefixtures("time")
LEAGUE = {"name": "Cup", "kind": "league", "game": "okiya", "rated": True, "clock": {"days": 1}}
ARENA = LEAGUE | {"kind": "arena", "clock": {"seconds": 180, "increment": 2}, "minutes": 30}


def test_a_league_from_its_making_to_its_standings(api, maple):
    host, field = api(maple), {player.username: api(player) for player in people(3)}
    made = host.post("/competitions", LEAGUE, 201)
    path = f"/competitions/{made['id']}"
    assert (made["status"], made["options"]["format"]) == ("open", "pair")
    assert made["divisions"] == [{"standings": [], "matches": []}]
    host.post(f"{path}/start", status=422)
    for caller in field.values():
        caller.post(f"{path}/join")
        caller.post(f"{path}/start", status=403)
    (division,) = host.post(f"{path}/start")["divisions"]
    host.post(f"{path}/start", status=409)
    assert [each["id"] for each in host.get("/competitions")] == [made["id"]]

    for match_id in division["matches"]:
        match = host.get(f"/matches/{match_id}")
        loser = field[max((seat["player"] for seat in match["seats"]), key=list(field).index)]
        assert match["compulsory"]
        loser.post(f"/matches/{match_id}/abort", status=409)
        loser.post(f"/matches/{match_id}/resign")
    sweep_competitions()
    over = host.get(path)
    assert over["status"] == "finished"
    assert over["divisions"][0]["standings"] == [
        {"player": name, "rank": n, "points": 3 - n, "tie_break": n == 1, "state": "entered"}
        for n, name in enumerate(field, 1)
    ]
    assert host.get("/competitions") == []
    host.post(f"{path}/join", status=409)


def test_in_an_arena_a_call_counts_as_being_present_for_15_seconds(api, maple, iris, time):
    one, other = api(maple), api(iris)
    path = f"/competitions/{one.post('/competitions', ARENA, 201)['id']}"
    one.post(f"{path}/join")
    one.post(f"{path}/start")
    time.passes(15 * SECOND)
    other.post(f"{path}/join")
    sweep_competitions()
    time.passes(14 * SECOND)
    assert not one.get(path)["divisions"][0]["matches"]
    sweep_competitions()
    assert len(one.get(path)["divisions"][0]["matches"]) == 1


def test_only_the_organiser_is_given_the_key_of_one_by_link(api, maple, iris):
    made, guest = api(maple).post("/competitions", ARENA | {"listed": False}, 201), api(iris)
    path = f"/competitions/{made['id']}"
    assert (guest.get("/competitions"), guest.get(path)["key"]) == ([], None)
    guest.post(f"{path}/join", status=403)
    guest.post(f"{path}/join?key={made['key']}")


@pytest.mark.parametrize(
    "body",
    [
        LEAGUE | {"name": " \x00 "},
        LEAGUE | {"name": "x" * 61},
        LEAGUE | {"kind": "swiss"},
        LEAGUE | {"clock": ARENA["clock"]},
        LEAGUE | {"clock": {"days": 99}},
        LEAGUE | {"options": {"format": "best"}},
        LEAGUE | {"starts_at": "2030-01-16T12:00:00"},
        LEAGUE | {"starts_at": "2020-01-16T12:00:00Z"},
        LEAGUE | {"starts_at": "9999-12-31T23:59:59-23:00"},
        ARENA | {"clock": {"days": 1}},
        ARENA | {"clock": {"hours": 8}},
        ARENA | {"minutes": None},
        ARENA | {"minutes": 10**30},
        ARENA | {"repeats": True},
    ],
)
def test_a_bad_competition_is_refused(api, maple, body):
    caller = api(maple)
    caller.post("/competitions", body, 422)
    assert caller.get("/competitions") == []


def test_a_member_organises_only_so_many_at_a_time(api, maple):
    caller = api(maple)
    for _ in range(10):
        made = caller.post("/competitions", LEAGUE, 201)
    caller.post("/competitions", LEAGUE, 422)
    assert caller.post(f"/competitions/{made['id']}/cancel")["status"] == "cancelled"
    caller.post("/competitions", LEAGUE, 201)
    caller.post(f"/competitions/{10**30}/join", status=404)
