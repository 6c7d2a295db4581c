"""Outside programs against a real server."""

import os
import subprocess
import sys

import pytest

from games.api import tokens
from games.matches.models import Match
from tests import factories, servers

BOT = servers.PROJECT / "examples" / "bot.py"
EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "8")  # for each call


def token_for(player):
    return {"OKIYA_TOKEN": tokens.create(player=player, label="Test"), "no_proxy": "*"}


def run(*command, env, **options):
    command = [sys.executable, *command]
    ended = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.mark.parametrize(("game", "bot"), [("okiya", "Sparrow"), ("iki", "Kozo")])
def test_the_example_plays_a_bot(site, game, bot):
    player = factories.person()
    printed = run("-S", BOT, site.url, game, bot, env=token_for(player), timeout=180)
    assert Match.objects.of(player.pk).get().ending == "played_out"
    assert ": rank 1" in printed


def test_the_example_plays_whoever_challenges_it(site):
    host, guest = factories.person(is_program=True), factories.person()
    with servers.Process(sys.executable, BOT, site.url, env=token_for(host)):
        run(BOT, site.url, "okiya", host.username, env=token_for(guest), timeout=60)
    assert Match.objects.of(host.pk).get().ending == "played_out"


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(site, tmp_path):
    player = factories.person("fuzzer")
    match = factories.match(player, factories.person(), "c4 b3", factories.SLOW)
    # Waits must not wait, and some calls should reach a real match.
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [parameters]
        "query.timeout" = 0
        [[operations]]
        include-path-regex = "/matches/.id./(moves|wait)"
        parameters = {{ "path.id" = {match.pk}, "query.timeout" = 0 }}
        """
    )
    env = token_for(player)
    checks = "not_a_server_error,content_type_conformance,response_schema_conformance"
    run(
        *("-m", "schemathesis.cli", "run", f"{site.url}/api/v1/openapi.json", "--seed", "1"),
        *("--header", f"Authorization: Bearer {env['OKIYA_TOKEN']}", "--checks", checks),
        *("--max-examples", EXAMPLES, "--phases", "examples,fuzzing"),
        env=env,
        cwd=tmp_path,
    )
    assert player.tokens.get().used_at
    assert "Traceback" not in site.log
