"""Who may make which call. Each also sends their cookie, which must count for nothing."""

from tests.okiya_site.access.rows import DONE, SHOWN, row

READABLE = [
    *["/me", "/bots", "/ladders", "/ladders/okiya-live"],
    *["/players/mover", "/players/mover/matches"],
    *["/challenges", "/challenges/{challenge}", "/challenges/{challenge}/wait?timeout=0"],
    *["/matches/{match}", "/matches/{match}/wait?timeout=0", "/matches/{iki}/deck"],
    *["/competitions", "/competitions/{league}"],
]
CHALLENGE = {"game": "okiya", "opponents": ["Sparrow"], "rated": False, "clock": {"days": 3}}
LEAGUE = {"name": "Cup", "kind": "league", "game": "iki", "rated": True, "clock": {"days": 1}}
MOVE = {"move": "c3", "version": "{version}"}
PLAN = {"ranking": ["way 2"], "version": 0}
LINES = {"lines": [["c3", "d1"]], "version": "{version}"}
REFUSED = {"non_members": 401, "others": 403}

API = [
    row("GET /api/v1/docs", all=SHOWN),
    row("GET /api/v1/openapi.json", all=SHOWN),
    row("GET /api/v1/", all=404),
    row("GET /api/v2/me", all=404),
    *(row(f"GET /api/v1{call}", non_members=401, others=SHOWN) for call in READABLE),
    # These show the players a match that waits for them to see it.
    row("GET /api/v1/matches", non_members=401, players=DONE, others=SHOWN),
    row("GET /api/v1/me/wait?timeout=0", non_members=401, players=DONE, others=SHOWN),
    row("POST /api/v1/challenges", CHALLENGE, non_members=401, others=DONE),
    row("POST /api/v1/challenges/{challenge}/accept", mover=DONE, **REFUSED),
    row("POST /api/v1/challenges/{challenge}/decline", players=DONE, **REFUSED),
    row("POST /api/v1/challenges/{challenge}/cancel", waiter=DONE, **REFUSED),
    row("POST /api/v1/challenges/{table}/start", waiter=DONE, **REFUSED),
    row("POST /api/v1/competitions", LEAGUE, non_members=401, others=DONE),
    row("GET /api/v1/competitions/{arena}", non_members=401, waiter=DONE, others=SHOWN),
    row("POST /api/v1/competitions/{arena}/join", players=DONE, **REFUSED),
    row("POST /api/v1/competitions/{arena}/leave", non_members=401, waiter=DONE, others=SHOWN),
    row("POST /api/v1/competitions/{arena}/start", mover=DONE, **REFUSED),
    row("POST /api/v1/competitions/{arena}/cancel", mover=DONE, **REFUSED),
    row("POST /api/v1/matches/{match}/moves", MOVE, mover=DONE, **REFUSED),
    row("POST /api/v1/matches/{iki}/plans/way", PLAN, players=DONE, **REFUSED),
    row("GET /api/v1/matches/{match}/conditional-moves", players=SHOWN, **REFUSED),
    row("POST /api/v1/matches/{match}/conditional-moves", LINES, waiter=DONE, mover=422, **REFUSED),
    row("POST /api/v1/matches/{match}/resign", players=DONE, **REFUSED),
    row("POST /api/v1/matches/{unbegun}/abort", players=DONE, **REFUSED),
    row("POST /api/v1/matches/{unbegun}/leave", players=DONE, **REFUSED),
]
