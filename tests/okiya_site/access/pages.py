"""Who may do what on the site's pages."""

from tests.factories import PASSWORD
from tests.okiya_site.access.rows import AWAY, DONE, LOG_IN, SHOWN, TOLD, row
from tests.okiya_site.access.scene import FREE_DEAL
from tests.push_service import Subscription

PUBLIC = [
    *["/", "/inbox/", "/lobby/", "/players/mover/", "/ladder/", "/ladder/okiya-live/"],
    *[
        "/rules/",
        "/rules/iki/",
        "/rules/iki/cards/",
        "/matches/{iki}/log/",
        "/healthz",
        *["/manifest.webmanifest", "/service-worker.js", "/offline/", "/accounts/push/state/"],
    ],
    *["/learn/", "/learn/lesson/", "/learn/iki/", "/learn/quiz/", "/learn/analysis/garden/"],
    *["/learn/puzzles/{puzzle}/", "/learn/review/{finished}/", "/matches/{finished}/"],
    "/notices/unsubscribe/{unsubscribe}/",
    *["/matches/{match}/board.svg", "/previews/site.png", "/previews/invitation.png"],
    *["/previews/matches/{match}.png", "/previews/challenges/{challenge}.png"],
    *["/previews/puzzles/{puzzle}.png", "/previews/competitions/{arena}.png"],
]
SUBSCRIPTION = Subscription("http://127.0.0.1:1").fields
FOR_MEMBERS = {"non_members": LOG_IN, "others": DONE}
LINE = {"action": "save", "line": "c3 d1", "version": "{version}"}
FOR_PLAYERS = {"outsiders": LOG_IN, "others": 404}

PAGES = [
    *(row(f"GET {page}", all=SHOWN) for page in PUBLIC),
    row("GET /readyz", all=503),  # no worker is running
    # The club's own
    *(row(f"GET {page}", all=SHOWN) for page in ("/pages/about/", "/pages/contact/")),
    *(row(f"GET {page}", all=SHOWN) for page in ("/logo/logo.png", "/news/", "/news/{article}/")),
    row("GET /pages/draft/", superuser=SHOWN, others=404),
    row("GET /news/{draft}/", superuser=SHOWN, others=404),
    row("GET /messages/{announcement}/", non_members=LOG_IN, others=SHOWN),
    # Competitions
    row("GET /competitions/", all=SHOWN),
    row("GET /competitions/winners/", all=SHOWN),
    row("POST /competitions/new/", {"name": "Cup"}, **FOR_MEMBERS),
    row("POST /competitions/new/iki/", non_members=LOG_IN, staff=DONE, others=TOLD),
    row("GET /competitions/{league}/", all=SHOWN),
    row("GET /competitions/{league}/standings.csv", all=SHOWN),
    row("GET /competitions/{arena}/", waiter=DONE, others=SHOWN),  # it shows that they are there
    row("GET /competitions/{arena}/next/", all=AWAY),
    row("GET /competitions/{arena}/projector/", all=SHOWN),
    row("GET /competitions/{arena}/calendar.ics", all=SHOWN),
    row("POST /competitions/{open_league}/join/", **FOR_MEMBERS),
    row("POST /competitions/{arena}/join/", non_members=LOG_IN, players=DONE, others=TOLD),
    row("POST /competitions/{arena}/leave/", non_members=LOG_IN, waiter=DONE, others=AWAY),
    row("POST /competitions/{arena}/away/", non_members=LOG_IN, waiter=DONE, others=SHOWN),
    row("POST /competitions/{arena}/start/", non_members=LOG_IN, mover=DONE, others=TOLD),
    row("POST /competitions/{arena}/cancel/", non_members=LOG_IN, mover=DONE, others=TOLD),
    # Notices and people
    row("GET /members/", non_members=LOG_IN, others=SHOWN),
    row("GET /matches/short-of-time/", outsiders=LOG_IN, others=SHOWN),
    row("GET /notices/", outsiders=LOG_IN, players=DONE, others=SHOWN),
    row("POST /notices/{notice}/seen/", outsiders=LOG_IN, mover=DONE, others=AWAY),
    row("POST /notices/unsubscribe/{unsubscribe}/", all=DONE),  # the address is the proof
    row("POST /notices/unsubscribe/{mover}:forged/", all=404),
    row("POST /players/culprit/follow/", **FOR_MEMBERS),
    row("POST /players/culprit/block/", **FOR_MEMBERS),
    row("POST /players/mover/unfollow/", non_members=LOG_IN, spectator=DONE, others=AWAY),
    row("POST /players/colleague/unblock/", non_members=LOG_IN, waiter=DONE, others=AWAY),
    row("POST /report/culprit/", {"reason": "name"}, outsiders=LOG_IN, others=DONE),
    row("GET /report/waiter/?match={match}", mover=SHOWN, **FOR_PLAYERS),
    # Finding a match
    row("GET /play/", all=SHOWN),
    row("GET /play/?against=anyone", non_members=LOG_IN, others=SHOWN),
    row("POST /play/", {"against": "anyone"}, **FOR_MEMBERS),
    row("GET /play/names/?name=m", outsiders=LOG_IN, others=SHOWN),
    row("POST /pairing/okiya-daily/", mover=AWAY, **FOR_MEMBERS),
    row("GET /pairing/{search}/", non_members=LOG_IN, mover=SHOWN, others=AWAY),
    row("POST /pairing/{search}/leave/", non_members=LOG_IN, mover=DONE, others=AWAY),
    row("POST /pairing/{search}/bot/", non_members=LOG_IN, mover=DONE, others=AWAY),
    row("GET /pairing/{search}/answer/", non_members=LOG_IN, mover=AWAY, others=SHOWN),
    row("POST /pairing/stop/", non_members=LOG_IN, mover=DONE, others=AWAY),
    row("POST /pairing/alerts/", {"alerts": "on"}, **FOR_MEMBERS),
    # The challenge is from `waiter` to `mover`, who marks its notice as seen by looking.
    row("GET /challenges/{challenge}/", mover=DONE, others=SHOWN),
    row(
        "POST /challenges/{challenge}/accept/", mover=DONE, waiter=AWAY, outsiders=AWAY, others=TOLD
    ),
    row("POST /challenges/{challenge}/decline/", players=DONE, outsiders=AWAY, others=TOLD),
    row("POST /challenges/{challenge}/cancel/", waiter=DONE, outsiders=AWAY, others=TOLD),
    row("POST /challenges/{table}/start/", waiter=DONE, outsiders=LOG_IN, others=TOLD),
    row("POST /matches/{finished}/rematch/", players=DONE, outsiders=LOG_IN, others=TOLD),
    # A match. Its actions are in test_sockets.py, and are tried by form as well.
    row("GET /matches/your-turn/", outsiders=LOG_IN, others=SHOWN),
    row("GET /matches/their-turn/", outsiders=LOG_IN, others=SHOWN),
    row("GET /matches/{match}/row/", players=SHOWN, **FOR_PLAYERS),
    row("GET /matches/next/", outsiders=LOG_IN, others=AWAY),
    row("GET /matches/{match}/", mover=DONE, others=SHOWN),
    row("GET /matches/{match}/poll/", all=SHOWN),
    row("POST /matches/{awaited}/seen/", players=DONE, others=SHOWN),
    row("GET /notices/from-moderators/", all=SHOWN),
    row("GET /matches/{match}/act/", all=405),
    row("GET /matches/{match}/chat/", players=AWAY, **FOR_PLAYERS),
    row("POST /matches/{match}/chat/", {"text": "Hello"}, players=DONE, **FOR_PLAYERS),
    row("POST /matches/{match}/chat/", {"mute": "on"}, players=DONE, **FOR_PLAYERS),
    row("GET /matches/{match}/plan/", players=SHOWN, **FOR_PLAYERS),
    row("POST /matches/{match}/plan/", LINE, waiter=DONE, mover=TOLD, **FOR_PLAYERS),
    row("POST /matches/{match}/note/", {"note": "Mine"}, players=DONE, **FOR_PLAYERS),
    # Study. Where anyone may, a visitor becomes a guest.
    row("GET /learn/analysis/", all=AWAY),
    row("GET /learn/puzzles/", all=AWAY),
    row("GET /learn/puzzles/daily/", all=DONE),  # the day's first caller picks it
    row("POST /learn/puzzles/{puzzle}/", {"give_up": ""}, outsiders=AWAY, others=DONE),
    row("POST /learn/play-on/", {"position": f"{FREE_DEAL} a1", "bot": "Sparrow"}, all=DONE),
    row("POST /learn/hint/{practice}/", mover=DONE, others=AWAY),
    row("POST /learn/hint/{match}/", all=AWAY),
    row(
        "POST /learn/hint/{casual_iki}/",
        {"version": "{casual_iki_version}"},
        mover=DONE,
        others=AWAY,
    ),
    row("POST /learn/hint/{iki}/", {"version": 0}, all=AWAY),
    row("GET /learn/review/iki/{iki}/", all=AWAY),
    row("GET /learn/review/iki/{finished_iki}/", all=SHOWN),
    row("POST /learn/review/iki/{iki}/ask/", all=TOLD),
    row("POST /learn/review/iki/{finished_iki}/ask/", all=DONE),
    row("POST /learn/quiz/rounds/", {"topic": "{category}"}, mover=AWAY, others=DONE),
    row("GET /learn/quiz/rounds/{round}/", mover=SHOWN, outsiders=AWAY, others=404),
    row(
        "POST /learn/quiz/rounds/{round}/",
        {"turn": "{turn}", "answer": 0},
        mover=DONE,
        outsiders=AWAY,
        others=404,
    ),
]

OWN = {"non_members": LOG_IN, "others": SHOWN}
WITH_SECOND_FACTOR = {"non_members": LOG_IN, "mover": SHOWN}
NOTED_AS_SEEN = {"non_members": LOG_IN, "mover": DONE}
NEW_PASSWORD = {"password1": "another-path-7", "password2": "another-path-7"}

ACCOUNTS = [
    row("GET /accounts/", **OWN),
    row("POST /accounts/name/", {"real_name": "May Green"}, **FOR_MEMBERS),
    row("POST /accounts/language/", {"language": "en-gb"}, outsiders=AWAY, others=DONE),
    row("POST /accounts/preference/", {"theme": "dark"}, outsiders=403, others=DONE),
    row("POST /accounts/vacation/start/", {"days": 2}, waiter=TOLD, **FOR_MEMBERS),
    row("POST /accounts/vacation/end/", non_members=LOG_IN, waiter=DONE, others=AWAY),
    row("GET /accounts/push/devices/", **OWN),
    row("POST /accounts/push/devices/add/", SUBSCRIPTION, guest=LOG_IN, outsiders=403, others=DONE),
    row(
        "POST /accounts/push/devices/{push_device}/remove/",
        non_members=LOG_IN,
        mover=DONE,
        others=AWAY,
    ),
    row("POST /accounts/push/test/", non_members=LOG_IN, mover=DONE, others=TOLD),
    row("POST /accounts/push/kinds/", {"push_turns": "on"}, **FOR_MEMBERS),
    row("POST /accounts/data/", outsiders=LOG_IN, others=SHOWN),
    row(
        "POST /accounts/delete/",
        {"password": PASSWORD},
        outsiders=LOG_IN,
        superuser=SHOWN,
        others=DONE,
    ),  # the last superuser
    row("GET /accounts/tokens/", **OWN),
    row("POST /accounts/tokens/", {"label": "New"}, **FOR_MEMBERS),
    row("POST /accounts/tokens/{token}/revoke/", non_members=LOG_IN, mover=DONE, others=AWAY),
    row("POST /accounts/program/", {"sure": "on"}, **FOR_MEMBERS),
    # allauth's
    row("GET /accounts/signup/", non_members=SHOWN, others=AWAY),
    row("GET /accounts/login/", non_members=SHOWN, others=AWAY),
    row(
        "POST /accounts/login/",
        {"login": "suspended", "password": PASSWORD},
        non_members=SHOWN,
        others=AWAY,
    ),
    row("GET /accounts/login/cancel/", non_members=AWAY, others=SHOWN),
    row("GET /accounts/login/code/confirm/", non_members=LOG_IN, others=AWAY),
    row("GET /accounts/logout/", outsiders=AWAY, others=SHOWN),
    row("GET /accounts/inactive/", guest=LOG_IN, others=SHOWN),
    row("GET /accounts/reauthenticate/", **OWN),
    row("GET /accounts/reauthenticate/code/", non_members=LOG_IN, others=403),
    row("GET /accounts/reauthenticate/code/confirm/", non_members=LOG_IN, others=403),
    row("GET /accounts/email/", **OWN),
    row("GET /accounts/confirm-email/", guest=LOG_IN, others=SHOWN),
    row("GET /accounts/confirm-email/forged/", guest=LOG_IN, others=SHOWN),
    row("POST /accounts/confirm-email/forged/", guest=LOG_IN, others=404),
    row(
        "POST /accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD}, **FOR_MEMBERS
    ),
    row("POST /accounts/password/set/", NEW_PASSWORD, non_members=LOG_IN, others=AWAY),
    row("GET /accounts/password/reset/", all=SHOWN),
    row("GET /accounts/password/reset/done/", all=SHOWN),
    row("GET /accounts/password/reset/key/done/", all=SHOWN),
    row("GET /accounts/password/reset/key/{reset}/", all=AWAY),  # to the form
    row("POST /accounts/password/reset/key/1-set-password/", NEW_PASSWORD, all=SHOWN),
    row("GET /accounts/devices/", **OWN),
    row("GET /accounts/two-factor/", **OWN),
    row("GET /accounts/two-factor/authenticate/", non_members=LOG_IN, others=AWAY),
    row("GET /accounts/two-factor/reauthenticate/", **WITH_SECOND_FACTOR, others=AWAY),
    row("GET /accounts/two-factor/totp/activate/", mover=AWAY, **OWN),
    row("GET /accounts/two-factor/totp/deactivate/", **WITH_SECOND_FACTOR, others=404),
    row("GET /accounts/two-factor/recovery-codes/", **NOTED_AS_SEEN, others=404),
    row("GET /accounts/two-factor/recovery-codes/download/", **NOTED_AS_SEEN, others=404),
    row(
        "POST /accounts/two-factor/recovery-codes/generate/",
        non_members=LOG_IN,
        mover=DONE,
        others=SHOWN,
    ),
]
