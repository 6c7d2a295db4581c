"""What a release stored opens whole in today's code, by each of the ways to upgrade."""

import json
import re
import shutil
import time
import urllib.request
from contextlib import ExitStack
from random import Random
from urllib.error import HTTPError

import pytest
from allauth.mfa.totp.internal import auth

from games.study.quiz import shipped
from games.study.quiz.models import Question
from games.study.quiz.sources.bank import poser_of
from tests import servers
from tests.live.visitor import Socket, Visitor
from tests.upgrades.installation import SITE_URL, Installation

pytestmark = pytest.mark.slow

# Columns that a migration rewrites on purpose, as "table.column": "why".
REWRITTEN = {
    "matches_match.reviewed": "A review's own row says whether it is waiting.",
    "accounts_notice.template": "A reworded notice is translated by its new sentence.",
}


def lost(before, after):
    """Tables and columns may have been added, and rows too."""
    missing = []
    for table, rows in before.items():
        columns = [name for name in next(iter(rows), ()) if f"{table}.{name}" not in REWRITTEN]
        kept = {repr([row[name] for name in columns]) for row in after[table]}
        missing += [(table, r) for r in rows if repr([r[name] for name in columns]) not in kept]
    return missing


def objects(site):
    """Every row in a form that is the same on either database."""
    dumped = json.loads(site.okiya("dumpdata", "--all"))
    for each in dumped:
        if "permissions" in each["fields"]:  # which a database lists in any order
            each["fields"]["permissions"].sort()
    return {(each["model"], each["pk"]): each["fields"] for each in dumped}


@pytest.fixture(scope="module", params=["data folder", "backup", "postgresql", "move"])
def site(request, release, tmp_path_factory):
    """Upgraded in this way, and checked for losses before any server can change it."""
    way = request.param
    recorded_on = "postgresql" if way == "postgresql" else "sqlite"
    site = Installation(release, tmp_path_factory.mktemp("data"), recorded_on=recorded_on)
    with ExitStack() as stack:
        if way == "postgresql":
            site.env["DATABASE_URL"] = stack.enter_context(servers.Postgres()).url
            site.unpack("secret_key")
            site.load_dump()
        else:
            site.unpack()
        site.released = site.tables()
        if way == "backup":  # which was made from that folder, and must hold all that it did
            shutil.rmtree(site.folder)
            site.okiya("restore", release / "backup.zip")
        site.okiya("migrate")
        site.migrated = site.tables()
        if way == "move":
            on_sqlite = objects(site)
            site.env["DATABASE_URL"] = stack.enter_context(servers.Postgres()).url
            site.okiya("move_to_postgres")
            assert objects(site) == on_sqlite
        site.mailbox = stack.enter_context(servers.Mailbox())
        server = stack.enter_context(site.serve(EMAIL_URL=site.mailbox.url))
        site.url = server.url
        yield site
        assert "Traceback" not in server.log


def call(site, name, path, body=None):
    headers = {"Authorization": f"Bearer {site.club['tokens'][name]}"}
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"{site.url}/api/v1{path}", data, headers)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(request, timeout=60) as response:
            return json.load(response)
    except HTTPError as error:
        pytest.fail(f"{path}: {error.code} {error.read()}")


def test_every_row_and_value_is_still_there(site):
    assert site.released["matches_move"]
    assert lost(site.released, site.migrated) == []


def test_the_questions_that_came_with_it_are_recognised_for_translation(site):
    rows = [Question(**row) for row in site.migrated["quiz_question"] if row["model_written"]]
    assert len(rows) == 60
    assert [row.question for row in rows if not shipped.find(poser_of(row))] == []


def test_the_session_still_opens_their_chat_notes_notices_and_quiz(site):
    maple = Visitor(site.url)
    maple.headers["Cookie"] = f"sessionid={site.club['session']}"
    for path, texts in site.club["pages"].items():
        page = maple.get(path)
        assert (maple.path, [text for text in texts if text not in page]) == (path, [])
    for match in site.released["matches_match"]:
        assert 'id="table"' in maple.get(f"/matches/{match['id']}/")


@pytest.mark.parametrize("factor", ["app", "recovery code"])
def test_the_password_and_second_factor_still_log_in(site, factor):
    iris = Visitor(site.url)
    iris.get("/accounts/login/")
    iris.post("/accounts/login/", login="iris", password=site.club["password"])
    assert iris.path == "/accounts/two-factor/authenticate/"
    period = int(time.time() + site.clock_offset) // 30
    from_app = auth.format_hotp_value(auth.hotp_value(site.club["second_factor"], period))
    home = iris.post(iris.path, code=from_app if factor == "app" else site.club["recovery_code"])
    assert (iris.path, "Be kind" in home) == ("/", True)


def test_queued_mail_is_sent_and_its_link_works(site):
    for mail in site.released["accounts_mail"]:
        servers.eventually(lambda m=mail: m["subject"] in [x["Subject"] for x in site.mailbox])
    link = re.search(rf"{SITE_URL}(\S+)", site.mailbox.text_of("Set a new password"))[1]
    assert link in [mail["link"] for mail in site.migrated["accounts_mail"]]  # so it can expire
    assert 'name="password1"' in Visitor(site.url).get(link)


def test_running_matches_play_on_to_their_end_and_the_audit_is_clean(site):
    chance = Random(1)
    for match_id in site.club["running"]:
        path = f"/matches/{match_id}"
        match = call(site, "maple", path)
        assert match["status"] == "playing"  # the day since it was stored has cost nobody
        while match["status"] == "playing":
            if mover := next((n for n in match["to_move"] if n in site.club["tokens"]), None):
                match = call(site, mover, path)
                while match["legal_moves"]:
                    move = {
                        "version": match["version"],
                        "move": chance.choice(match["legal_moves"]),
                    }
                    match = call(site, mover, f"{path}/moves", move)
            else:
                version = match["version"]
                match = call(site, "maple", f"{path}/wait?version={version}&timeout=50")
                assert match["version"] != version, "the bot did not move"
        assert match["status"] == "finished"
    assert site.okiya("audit").endswith("Faults: 0.")


def test_a_waiting_challenge_starts_a_match_that_the_sessions_socket_can_play(site):
    match_id = call(site, "maple", f"/challenges/{site.club['challenge']}/accept", {})["match"]
    match = call(site, "iris", f"/matches/{match_id}")
    if match["legal_moves"]:
        move = {"version": match["version"], "move": match["legal_moves"][0]}
        call(site, "iris", f"/matches/{match_id}/moves", move)
    with Socket(site.url, f"/matches/{match_id}/", site.club["session"]) as socket:
        socket.move(before := socket.frame(lambda frame: "my-turn" in frame.classes))
        assert socket.frame(lambda frame: frame.version != before.version).step == before.step + 1
