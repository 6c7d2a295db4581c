"""The wheel, unpacked as pip would, and run from outside the checkout."""

import re

import pytest

from tests import servers
from tests.live.visitor import Visitor
from tests.servers import PROJECT

SHIPPED = {name: name for name in ("accounts", "games", "okiya_site")} | {
    "templates": "okiya_site/site_templates"
}


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_serves(tmp_path):
    installed = servers.unpacked_wheel(tmp_path)
    files = (
        path.relative_to(installed).as_posix() for path in installed.rglob("*") if path.is_file()
    )
    held = {name for name in files if ".dist-info/" not in name}
    assert held == {
        f"{inside}/{path.relative_to(PROJECT / folder).as_posix()}"
        for folder, inside in SHIPPED.items()
        for path in (PROJECT / folder).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }

    with (installed / "okiya_site/site_templates/base.html").open("a") as base:
        base.write("<!-- the wheel's -->")
    env = {"OKIYA_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}
    with servers.from_wheel(installed, env=env) as server:
        visitor = Visitor(server.url).sign_up("maple")
        home = visitor.get("/")
        assert "<!-- the wheel's -->" in home
        assert "--paper" in visitor.get(re.search(r'/static/[^"]+/base.css', home)[0])
        board = visitor.post("/play/?game=iki", pace="correspondence")
        assert "Salt Peddler" in board
        assert "<svg" in visitor.get(re.search(r'/static/[^"]+/salt-peddler.svg', board)[0])
