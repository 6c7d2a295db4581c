"""The site behind a real PgBouncer in transaction mode."""

import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

from tests import servers
from tests.live.test_serve import play_a_bot
from tests.live.visitor import Visitor
from tests.servers import eventually, one_line

READ_ROW_BY_ROW = "assert len(list(Session.objects.iterator())) == 1"


@pytest.mark.slow
def test_it_plays_keeps_a_second_server_out_and_restarts(tmp_path):
    with ExitStack() as stack:
        run = stack.enter_context
        postgres = run(servers.Postgres())
        sql = run(psycopg.connect(postgres.url, autocommit=True)).execute
        bouncer = run(servers.PgBouncer(postgres))
        env = {"OKIYA_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": bouncer.url}
        server = run(servers.embedded(env=env))
        player = Visitor(server.url).sign_up("maple")
        assert 'id="you"' in play_a_bot(player)
        okiya = sys.executable, "-m", "okiya_site"
        subprocess.run([*okiya, "shell", "-v0", "-c", READ_ROW_BY_ROW], env=server.env, check=True)

        second = *okiya, "serve", "--port", str(servers.free_port())
        elsewhere = env | {"OKIYA_DATA_DIR": str(tmp_path / "other")}
        assert "already running on DATABASE_URL" in one_line(*second, env=elsewhere)
        holder = "FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory'"
        assert sql(f"SELECT backend_xmin {holder}").fetchall() == [(None,)]  # vacuum goes on

        server.kill()
        eventually(lambda: not sql(f"SELECT 1 {holder}").rowcount)
        server.start()
        assert 'id="you"' in player.get("/ladder/")
        assert "Traceback" not in server.log
