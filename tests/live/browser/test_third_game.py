"""Nim is added to a copy of the site, from the text of docs/adding-a-game.md and nothing else."""

import json
import re
import shutil
import subprocess
import sys
import urllib.request

import pytest
from playwright.sync_api import expect

from games.api import tokens
from tests import factories, servers
from tests.live.browser.tab import PHONE

GUIDE = (servers.PROJECT / "docs/adding-a-game.md").read_text()
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", GUIDE, re.MULTILINE | re.DOTALL))
[IMPORTS] = re.findall(r"add the imports:\n\n```python\n(.*?)```", GUIDE, re.DOTALL)
[ENTRY] = re.findall(r"^    Entry\(.*?^    \),\n", GUIDE, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    root = tmp_path_factory.mktemp("source")
    for package in "okiya_site", "games", "accounts", "templates":
        shutil.copytree(servers.PROJECT / package, root / package)
    for path, text in FILES.items():
        (root / path).parent.mkdir(exist_ok=True)
        with (root / path).open("x") as new:
            new.write(text)
    registry = root / "games/boards/registry.py"
    text = registry.read_text().replace("from games.", IMPORTS + "from games.", 1)
    registry.write_text(text.replace("\n]\n", f"\n{ENTRY}]\n"))
    return root


@pytest.fixture(scope="module")
def site(transactional_db, source):
    path = f"{source}:{servers.PROJECT}"  # the second is for the tests' settings
    with servers.embedded(cwd=source, env={"PYTHONPATH": path}) as server:
        yield server
        assert "Traceback" not in server.log


def assert_audit_passes(site):
    audit = sys.executable, "-m", "okiya_site", "audit"
    ended = subprocess.run(audit, env=site.env, capture_output=True, text=True, **site.options)
    assert ended.returncode == 0, ended.stdout + ended.stderr


def test_the_files_that_other_tests_use_are_those_of_the_guide():
    folder = servers.PROJECT / "tests/third_game"
    assert len(FILES) == 4
    assert {path: (folder / path).read_text() for path in FILES} == FILES


def test_two_people_are_paired_and_play_a_rated_match(visit):
    players = factories.person(), factories.person()
    tabs = visit(players[0], "/rules/"), visit(players[1], **PHONE)
    tabs[0].link("Nim rules").click()
    expect(tabs[0].find("h1")).to_have_text("How to play Nim")
    for tab in tabs:
        tab.go("/lobby/").find("[formaction*=nim-unhurried]").click()
    for tab in tabs:
        expect(tab.find(".seat .name")).to_have_count(2)
        assert set(tab.find(".seat .name").all_inner_texts()) == set(map(str, players))
        expect(tab.find(".seat .clock")).to_have_count(2)
        tab.page.wait_for_load_state()  # the seats show before the page's own load is counted
    first = tabs[0].until(lambda: next((t for t in tabs if t.button("Take 3").count()), None))
    second = tabs[first is tabs[0]]
    loads = [tab.loads for tab in tabs]

    first.button("Take 3").click()
    second.button("Take 3").click()
    expect(first.find("main")).to_contain_text("Your turn")
    expect(first.find(".clock.running")).to_be_visible()
    expect(first.button("Resign")).to_be_visible()
    expect(second.button("Take 1")).to_have_count(0)
    first.button("Take 1").click()
    second.button("Take 3").click()
    expect(second.find("main")).to_contain_text("You win")
    expect(first.find("main")).to_contain_text("Stones left: 0")
    assert [tab.loads for tab in tabs] == loads  # every move came over the socket

    for tab in tabs:
        tab.button(re.compile("rematch", re.IGNORECASE)).first.click()
    expect(second.find("main")).to_contain_text("Stones left: 10")
    expect(second.go("/ladder/nim-live/").find("main")).to_contain_text("1520")


def test_a_program_plays_the_bot_and_the_audit_passes(site, visit):
    player = factories.person()
    secret = tokens.create(player=player, label="Test")
    example = sys.executable, servers.PROJECT / "examples/bot.py", site.url, "nim", "Magpie"
    subprocess.run(example, env={"OKIYA_TOKEN": secret}, check=True, timeout=60)

    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    direct.addheaders = [("Authorization", f"Bearer {secret}")]

    def get(path):
        with direct.open(f"{site.url}/api/v1/{path}", timeout=30) as response:
            return json.load(response)

    record = get(f"players/{player}/matches")
    assert (record["ending"], record["setup"]) == ("played_out", {"stones": 10})
    assert get(f"matches/{record['id']}")["state"] == {"stones": 0}
    assert "NimState" in get("openapi.json")["components"]["schemas"]
    assert "nim-correspondence" in get("ladders")
    assert_audit_passes(site)

    picture = visit(player, "/").find("[value=Magpie] img")
    picture.evaluate("image => image.decode()")  # which fails if there is no such file
