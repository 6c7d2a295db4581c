import io
import json
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.notifications.push import vapid
from games.matches import outages
from okiya_site.data import backups, lock
from tests import factories, servers
from tests.live.visitor import Visitor, session_of
from tests.servers import eventually

pytestmark = pytest.mark.usefixtures("on_sqlite")


@pytest.fixture(autouse=True)
def _no_earlier_backups(on_sqlite):
    for old in backups.folder().glob("*.zip"):
        old.unlink()


@pytest.fixture
def backup(tmp_path):
    return Path(okiya("backup", tmp_path).strip())


@pytest.fixture
def restore(tmp_path, settings, monkeypatch):
    """`okiya restore` into another data folder, as a process that then ends."""

    def restore(file):
        settings.DATA_DIR = tmp_path / "data"
        settings.DATA_DIR.mkdir(exist_ok=True)
        monkeypatch.setattr(lock, "_held", held := [])
        try:
            return okiya("restore", file)
        finally:
            while held:
                held.pop().close()

    return restore


def okiya(*arguments):
    call_command(*map(str, arguments), stdout=(said := io.StringIO()))
    return said.getvalue()


def sql(folder, query):
    with closing(sqlite3.connect(folder / "okiya.sqlite3", isolation_level=None)) as database:
        return database.execute(query).fetchall()


def altered(backup, change):
    """A sound zip file of the same parts, after `change(folder)`."""
    with ZipFile(backup) as zipped:
        zipped.extractall(folder := backup.with_name("parts"))
    change(folder)
    with ZipFile(backup.with_name("altered.zip"), "w") as zipped:
        for part in folder.iterdir():
            zipped.write(part, part.name)
    return zipped.filename


def test_a_site_restored_hours_later_has_its_players_logged_in_and_their_clocks_unspent(
    tmp_path, restore
):
    with time_machine.travel(timezone.now() - timedelta(hours=10)):
        maple = factories.person("maple")
        match = factories.match(maple, factories.person(), "c4 b3")
        outages.beat()
        cookie = f"sessionid={session_of(maple)}"
        with transaction.atomic():  # a writer neither holds the backup up nor is half in it
            factories.person("uncommitted")
            backup = Path(okiya("backup", tmp_path).strip())
    restore(backup)
    data = tmp_path / "data"
    for private in backup, data / "okiya.sqlite3", data / "secret_key":
        assert private.stat().st_mode & 0o077 == 0
    assert not sql(data, "SELECT 1 FROM accounts_user WHERE username = 'uncommitted'")

    with servers.embedded(env={"OKIYA_DATA_DIR": str(data)}) as server:
        visitor = Visitor(server.url)
        eventually(lambda: sql(data, "SELECT 1 FROM matches_heartbeat WHERE source = 'sweep'"))
        visitor.headers["Cookie"] = cookie
        assert " my-turn" in visitor.get(match.get_absolute_url())
        assert json.loads(visitor.get("/accounts/push/state/"))["key"] == vapid.public_key()
        eventually(lambda: "s to 1 running clocks" in server.log)
        eventually(lambda: backups.listed("daily"))
        with pytest.raises(CommandError, match="already running"):
            restore(backup)
        visitor.headers.pop("Cookie")
        visitor.sign_up("latecomer")

    # It was killed, so the lock is free and the latecomer is only in SQLite's journal.
    kept = restore(backup).split()[-1]
    assert not sql(data, "SELECT 1 FROM accounts_user WHERE username = 'latecomer'")
    restore(kept)
    assert sql(data, "SELECT 1 FROM accounts_user WHERE username = 'latecomer'")


def test_restore_refuses_a_damaged_file_or_a_newer_one_and_touches_nothing(
    backup, restore, tmp_path
):
    def changed(content):
        (path := tmp_path / "changed.zip").write_bytes(content)
        return path

    def refused(file, why):
        with pytest.raises(CommandError, match=why):
            restore(file)
        assert (tmp_path / "data/okiya.sqlite3").read_bytes() == before
        assert not backups.listed("replaced")

    restore(backup)
    before, whole = (tmp_path / "data/okiya.sqlite3").read_bytes(), backup.read_bytes()
    refused(tmp_path / "missing.zip", "No such file")
    refused(changed(whole[:-100]), "damaged")
    refused(changed(whole[:9000] + bytes([whole[9000] ^ 1]) + whole[9001:]), "damaged")
    refused(altered(backup, lambda parts: (parts / "secret_key").unlink()), "damaged")
    torn = before[:40_000] + bytes(40_000) + before[80_000:]
    refused(altered(backup, lambda parts: (parts / "okiya.sqlite3").write_bytes(torn)), "damaged")
    later = json.dumps({"format": 1, "release": "99.0"})
    refused(altered(backup, lambda parts: (parts / "manifest.json").write_text(later)), "newer")
    unknown = "INSERT INTO django_migrations VALUES (999, 'matches', '0999_later', '')"
    refused(altered(backup, lambda parts: sql(parts, unknown)), "newer.*0999_later")


def test_restore_keeps_even_a_database_too_damaged_to_open(backup, restore, tmp_path):
    restore(backup)
    (tmp_path / "data/okiya.sqlite3").write_text("ruined " * 100)
    kept = Path(restore(backup).split()[-1])
    assert (kept / "okiya.sqlite3").read_text().startswith("ruined")
    assert sql(tmp_path / "data", "SELECT 1 FROM accounts_user")


def test_backup_overwrites_nothing(backup):
    with pytest.raises(CommandError, match="exists already"):
        okiya("backup", backup)
    with pytest.raises(CommandError, match="Cannot back up"):
        okiya("backup", backup.parent / "no such folder/backup.zip")


def test_there_is_one_backup_a_day_and_a_week_of_them():
    manual = Path(okiya("backup").strip())
    with time_machine.travel(start := timezone.now(), tick=False) as clock:
        for _ in range(18):
            backups.make_daily_if_due()
            clock.shift(timedelta(hours=12))
    assert [(backups.made_at(b) - start).days for b in backups.listed("daily")] == [*range(2, 9)]
    assert manual.exists()


def test_migrating_backs_up_first_and_retries_do_not_displace_that_backup(tmp_path):
    outages.beat()
    okiya("migrate")
    assert not backups.listed("upgrade")

    okiya("migrate", "sessions", "zero")
    [first] = backups.listed("upgrade")
    for target in "0001", "zero", "0001":
        okiya("migrate", "sessions", target)
    assert backups.listed("upgrade")[0] == first
    with ZipFile(first) as zipped:
        zipped.extractall(tmp_path)
    assert sql(tmp_path, "SELECT 1 FROM django_migrations WHERE app = 'sessions'")


def test_serve_refuses_a_newer_releases_database(monkeypatch):
    monkeypatch.setattr(lock, "claim", lambda: None)  # which would last as long as the tests
    (recorder := MigrationRecorder(connection)).record_applied("matches", "0999_later")
    try:
        with pytest.raises(CommandError, match="newer release"):
            okiya("serve", "--port", servers.free_port())
    finally:
        recorder.record_unapplied("matches", "0999_later")
