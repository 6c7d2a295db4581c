"""A release's data, in the hands of a host who upgrades to today's code."""

import gzip
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime, timedelta
from zipfile import ZipFile

import psycopg

from tests import servers

SITE_URL = "http://okiya.test"  # as in the recorded mail
TABLES = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
    "postgresql": "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
}


class Installation:
    def __init__(self, release, folder, *, recorded_on):
        self.release, self.folder = release, folder
        self.club = json.loads((release / "club.json").read_text())[recorded_on]
        self.env = {"OKIYA_DATA_DIR": str(folder), "OKIYA_URL": SITE_URL, "DATABASE_URL": ""}
        self.env |= servers.REAL_SETTINGS
        next_day = datetime.fromisoformat(self.club["recorded_at"]) + timedelta(days=1)
        self.clock_offset = next_day.timestamp() - time.time()
        self._okiya = "-m", "tests.upgrades.later", str(self.clock_offset)

    def unpack(self, *names):
        with ZipFile(self.release / "data.zip") as zipped:
            zipped.extractall(self.folder, names or None)

    def load_dump(self):
        with psycopg.connect(self.env["DATABASE_URL"]) as database:
            database.execute(gzip.decompress((self.release / "postgresql.sql.gz").read_bytes()))

    def okiya(self, *arguments):
        command = sys.executable, *self._okiya, *arguments
        env = servers.Process(env=self.env).env
        ended = subprocess.run(command, cwd=servers.PROJECT, env=env, capture_output=True)
        assert ended.returncode == 0, (ended.stdout + ended.stderr).decode()
        return ended.stdout.decode().strip()

    def serve(self, **env):
        return servers.Web(*self._okiya, "serve", "--port", "{port}", env=self.env | env)

    def tables(self):
        """Every row as a dictionary, read without Django."""
        if url := self.env["DATABASE_URL"]:
            return _tables(psycopg.connect(url), TABLES["postgresql"])
        return _tables(sqlite3.connect(self.folder / "okiya.sqlite3"), TABLES["sqlite"])


def _tables(database, listing):
    def rows(table):
        cursor = database.execute(f'SELECT * FROM "{table}"')
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor]

    with closing(database):
        return {table: rows(table) for (table,) in database.execute(listing).fetchall()}
