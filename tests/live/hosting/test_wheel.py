"""The wheel, unpacked as pip would, and run from outside the checkout."""

import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests import servers
from tests.live.visitor import Visitor
from tests.servers import PROJECT

SHIPPED = {name: name for name in ("accounts", "games", "okiya_site")} | {
    "templates": "okiya_site/templates"
}


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_serves(tmp_path):
    pytest.importorskip("hatchling")
    build = sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path
    subprocess.run(build, cwd=PROJECT, check=True)
    installed = tmp_path / "site-packages"
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert held == {
        f"{inside}/{path.relative_to(PROJECT / folder).as_posix()}"
        for folder, inside in SHIPPED.items()
        for path in (PROJECT / folder).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }

    with (installed / "okiya_site/templates/base.html").open("a") as base:
        base.write("<!-- the wheel's -->")
    env = servers.REAL_SETTINGS | {"OKIYA_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}
    with servers.embedded(env=env | {"PYTHONPATH": str(installed)}, cwd=tmp_path) as server:
        visitor = Visitor(server.url).sign_up("maple")
        home = visitor.get("/")
        assert "<!-- the wheel's -->" in home
        assert "--paper" in visitor.get(re.search(r'/static/[^"]+/base.css', home)[0])
        board = visitor.post("/play/?game=iki", pace="correspondence")
        assert "Salt Peddler" in board
        assert "<svg" in visitor.get(re.search(r'/static/[^"]+/salt-peddler.svg', board)[0])
