"""Records what a release stores and offers, for the tests here to hold later code to.

    .venv/bin/python -m tests.upgrades.record COMMIT

It runs club.py and interface.py on that commit's own code, and writes releases/COMMIT/.
"""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests import servers

HERE = Path(__file__).parent


def record(commit, scratch):
    code, data, out = scratch / "code", scratch / "data", scratch / "out"
    out.mkdir()
    subprocess.run(["git", "archive", "-o", scratch / "code.tar", commit], check=True)
    shutil.unpack_archive(scratch / "code.tar", code)

    def python(*arguments, **more):
        env = {
            "PYTHONPATH": str(code),
            "DJANGO_SETTINGS_MODULE": "okiya_site.settings",
            "OKIYA_DATA_DIR": str(data),
            "OKIYA_URL": "http://okiya.test",
            "EMAIL_URL": "consolemail://",
        }
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=code, env=env | more, text=True)

    # The checkout is installed in this environment too, and must not be what is imported.
    for package in "okiya_site", "games", "accounts", "tests":
        found = python("-P", "-c", f"import {package}; print(list({package}.__path__)[0])")
        assert Path(found.strip()) == code / package, found

    def fill(**env):
        python("-m", "okiya_site", "migrate", **env)
        club = json.loads(python(HERE / "club.py", **env))
        return club | {"audit": python("-m", "okiya_site", "audit", **env).strip()}

    clubs = {"sqlite": fill()}
    python("-m", "okiya_site", "backup", out / "backup.zip")
    with ZipFile(out / "data.zip", "w", ZIP_DEFLATED) as zipped:
        for file in *data.glob("okiya.sqlite3*"), data / "secret_key":
            zipped.write(file, file.name)

    with servers.Postgres() as postgres:
        clubs["postgresql"] = fill(DATABASE_URL=postgres.url)
        pg_dump = [postgres.bin / "pg_dump", "--no-owner", "--rows-per-insert=100", postgres.url]
        lines = subprocess.check_output(pg_dump).splitlines(keepends=True)
    # Without psql's own commands, it is plain SQL that any client can load.
    sql = b"".join(line for line in lines if not line.startswith((b"\\restrict", b"\\unrestrict")))
    (out / "postgresql.sql.gz").write_bytes(gzip.compress(sql))

    interface = json.loads(python(HERE / "interface.py"))
    described = {"club": clubs, "openapi": interface.pop("openapi"), "interface": interface}
    for name, content in described.items():
        (out / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")
    shutil.copytree(out, HERE / "releases" / commit, copy_function=shutil.copyfile)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        record(sys.argv[1], Path(folder).resolve())
