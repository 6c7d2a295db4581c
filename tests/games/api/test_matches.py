import json
from datetime import timedelta
from random import Random

from accounts import social
from games.matches import deadlines, services
from games.matches.models import Match
from games.matches.terms import Terms
from tests import factories
from tests.factories import DEAL, FULL_BOARD, LIVE, OPENER_LINE, fresh
from tests.games.matches.test_stand_ins import is_choosing_a_way, table, until


def test_only_the_mover_gets_legal_moves(api, maple, iris, pine):
    path = f"/matches/{factories.match(maple, iris, 'c4 b3').pk}"
    own, *others = (api(player).get(path) for player in (maple, iris, pine))
    assert (own["status"], own["version"], own["to_move"]) == ("playing", 2, ["maple"])
    assert (own["state"]["deal"], own["state"]["moves"]) == (DEAL, ["c4", "b3"])
    assert "c3" in own["legal_moves"]
    assert [(each["legal_moves"], each["seat"]) for each in others] == [([], 1), ([], None)]


def test_each_refusal_has_its_status(api, maple, iris, pine):
    caller = api(maple)
    match = caller.get(f"/matches/{factories.match(maple, iris, 'c4 b3').pk}")
    api(iris).move(match, status=403)
    api(pine).move(match, status=403)
    api(pine).post(f"/matches/{match['id']}/resign", status=403)
    for move in "c4", "z9", "\0", "\ud800", "c" * 1000:
        caller.move(match, move, status=422)
    for version in -1, 10**30:
        caller.move(match | {"version": version}, status=409)
    assert caller.move(match, "c3")["state"]["moves"] == ["c4", "b3", "c3"]
    caller.move(match, "c3", status=409)


def test_a_win_is_ranked_and_rated(api, maple, iris):
    caller = api(maple)
    match = caller.get(f"/matches/{factories.match(maple, iris, OPENER_LINE[:-3]).pk}")
    over = caller.move(match, "c2")
    assert (over["status"], over["to_move"], over["legal_moves"]) == ("finished", [], [])
    assert over["state"]["moves"] == OPENER_LINE.split()
    results = [(seat["score"], seat["rank"], seat["rating_change"]) for seat in over["seats"]]
    assert results == [(1, 1, 20), (0, 2, -20)]
    rating = caller.get("/players/IRIS")["ratings"]["okiya-live"]
    assert (rating["rating"], rating["matches"]) == (1480, 1)


def test_a_draw_ranks_both_first(api, maple, iris):
    match = api(maple).get(f"/matches/{factories.match(maple, iris, FULL_BOARD).pk}")
    assert [seat["rank"] for seat in match["seats"]] == [1, 1]


def test_resigning_and_aborting(api, maple, iris):
    caller, path = api(maple), f"/matches/{factories.match(maple, iris, 'c4 b3').pk}"
    caller.post(f"{path}/abort", status=409)
    over = caller.post(f"{path}/resign")
    assert ([seat["rank"] for seat in over["seats"]], over["legal_moves"]) == ([2, 1], [])
    caller.post(f"{path}/resign", status=409)
    assert caller.post(f"/matches/{factories.match(maple, iris).pk}/abort")["status"] == "aborted"


def test_the_next_game_can_be_played_at_once(api, time, maple, iris):
    caller = api(iris)
    match = caller.get(f"/matches/{factories.match(maple, iris, OPENER_LINE, format='sets').pk}")
    assert (match["state"]["moves"], match["state"]["game_number"]) == ([], 2)
    assert len(caller.move(match)["state"]["moves"]) == 1


def test_a_pair_tells_of_its_first_game_and_ranks_by_tiles_left(api, maple, iris):
    caller = api(iris)
    match = factories.match(maple, iris, factories.BEST_PLAY[:-3], format="pair")
    assert caller.get(f"/matches/{match.pk}")["state"]["first_game"] is None
    factories.play(match, f"{factories.BEST_PLAY[-2:]} {OPENER_LINE}")
    over = caller.get(f"/matches/{match.pk}")
    first = {"position": f"{DEAL} {factories.BEST_PLAY}", "winner": 0, "tiles_left": 3}
    assert (over["state"]["first_game"], over["state"]["opener"]) == (first, 1)
    assert [(seat["score"], seat["rank"]) for seat in over["seats"]] == [(1, 2), (1, 1)]


def test_a_pair_must_be_asked_for(api, maple):
    caller = api(maple)
    assert caller.challenge("Koi")["options"]["format"] == "single"
    assert caller.challenge("Koi", options={"format": "pair"})["options"]["format"] == "pair"
    schema = caller.get("/openapi.json")["components"]["schemas"]["NewChallenge"]
    assert "single, pair, sets" in schema["properties"]["options"]["description"]


def test_my_matches_and_those_that_wait_for_me(api, maple, iris):
    mine, theirs = factories.match(maple, iris), factories.match(iris, maple)
    factories.match(maple, iris, OPENER_LINE)
    assert [each["id"] for each in api(maple).get("/matches")] == [mine.pk, theirs.pk]
    assert [each["id"] for each in api(maple).get("/matches?waiting=true")] == [mine.pk]


def test_iki_shows_no_card_to_come_and_offers_no_undo(api, maple, iris):
    started = services.start(terms=Terms("iki", {}, LIVE, rated=True), players=[maple, iris])
    callers, path = {"maple": api(maple), "iris": api(iris)}, f"/matches/{started.pk}"
    deck, chance = json.dumps(callers["maple"].get(f"{path}/deck")), Random(1)
    match = callers["maple"].get(path)
    while match["state"]["month"] < 2:
        caller = callers[match["to_move"][0]]
        match = caller.get(path)
        assert "undo" not in match["legal_moves"]
        assert not any(
            f'"{card.key}"' in json.dumps(match) for card in fresh(started).load().stacks
        )
        match = caller.move(match, chance.choice(match["legal_moves"]))
    assert all(f'"{tenant["card"]}"' in deck for tenant in match["state"]["houses"].values())
    stored = set(fresh(started).state)
    assert stored - set(match["state"]) == {"stacks", "fires", "deck", "log", "undo"}


def test_any_call_counts_as_being_at_the_table(api, time, maple, iris):
    caller, match = api(maple), factories.match(maple, iris, "c4 b3")
    for _ in range(3):
        time.passes(timedelta(seconds=7))
        deadlines.miss(match.pk)
        assert not fresh(match).claim_at
        caller.get("/me")
    assert list(social.online()) == [maple]

    time.passes(timedelta(seconds=13))
    deadlines.miss(match.pk)
    assert Match.objects.get().claim_at
    caller.get("/me")
    assert not Match.objects.get().claim_at


def test_a_plan_is_listed_made_followed_and_reported_to_its_owner_alone(api, maple):
    match = until(table(2), is_choosing_a_way)
    first, second = (api(match.seats[n].player) for n in match.load().queue)
    path = f"/matches/{match.pk}"

    def plan(status=200, name="way", **fields):
        return second.post(f"{path}/plans/{name}", {"version": match.version, **fields}, status)

    (way,) = second.get(path)["plans"]
    assert (way["orders"], way["needed"]) == (["way 1", "way 2", "way 3", "way 4"], 2)
    plan(422, ranking=["way flex"])
    plan(422, ranking=["way 1", "way 1"])
    plan(422, ranking=["way 1"], ask=True)
    plan(422, name="unfed")
    assert plan(ask=True)["plans"][0]["ask"]
    assert plan(ranking=["way 1", "way 3"])["plans"][0]["ranking"] == ["way 1", "way 3"]
    assert (first.get(path)["plans"][0]["ranking"], api(maple).get(path)["plans"]) == ([], [])

    assert first.move(first.get(path), "way 1")["followed_plans"] == []
    assert second.get(path)["followed_plans"] == [
        {"name": "way", "occasion": 1, "orders": ["way 3"]}
    ]
    plan(409, ranking=["way 1", "way 3"])  # sent again, it is not taken for February's
