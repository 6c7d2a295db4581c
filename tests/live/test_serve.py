"""Starting the site, each time on data of its own."""

import re
import shutil
import signal
import socket
import sys
from pathlib import Path

import ifaddr
import pytest

from games.rules.iki.deck import OWN_DECK
from okiya_site.runtime import address
from tests import servers
from tests.live.visitor import Visitor
from tests.servers import PROJECT, eventually, one_line


@pytest.fixture
def env(tmp_path):
    return servers.REAL_SETTINGS | {"OKIYA_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}


def play_a_bot(visitor):
    visitor.post("/play/", bot="Koi")
    with visitor.socket(visitor.path) as socket:
        socket.play_out()
    return visitor.get("/ladder/")


def test_serve_runs_the_whole_site_stops_cleanly_and_keeps_its_data(env):
    with servers.embedded(env=env) as server:
        visitor = Visitor(server.url).sign_up("maple")
        assert 'id="you"' in play_a_bot(visitor)
        assert "--paper" in visitor.get(re.search(r'/static/[^"]+/base.css', visitor.get("/"))[0])
        with visitor.socket("/"), socket.create_connection(("127.0.0.1", server.port)):
            assert server.stop(signal.SIGINT) == 0
        logged = re.findall(r"^\d{4}-\S+ \S+ (\w+) \S+ (\w+)", server.log, re.MULTILINE)
        assert sorted(logged) == [
            ("INFO", word) for word in ("Backed", "Creating", "Okiya", "Stopped", "Stopping")
        ]
        running, data, admin, _ = re.findall(r"^\D.*", server.log, re.MULTILINE)
        assert running == f"Okiya is running at {server.url}/"
        assert data == f"Its data is in {env['OKIYA_DATA_DIR']}"
        assert admin.endswith("okiya createsuperuser")

        server.start()
        assert 'id="you"' in visitor.get("/ladder/")


@pytest.mark.slow
def test_runserver_runs_the_whole_site_too_alone_on_its_data_and_reloads(env, tmp_path):
    watched = tmp_path / "own_settings.py"
    watched.write_text("from okiya_site.settings import *\n")
    own = {"DJANGO_SETTINGS_MODULE": "own_settings", "PYTHONPATH": str(tmp_path)}
    with servers.Web("manage.py", "runserver", "{port}", env=env | own) as server:
        assert 'id="you"' in play_a_bot(Visitor(server.url).sign_up("maple"))
        second = "-m", "okiya_site", "serve", "--port", str(servers.free_port())
        assert "already running on" in one_line(sys.executable, *second, env=env)

        watched.write_text("from okiya_site.settings import *  # changed\n")
        eventually(lambda: server.log.count(" started on ") == 2 and server.is_ready())


def test_on_every_interface_it_works_under_any_name_and_links_use_the_network_address(env):
    with servers.embedded("--host", "0.0.0.0", env=env) as server:
        name = f"garden.test:{server.port}"
        phone = Visitor(server.url, host=name).sign_up("iris")
        assert f'value="http://{name}/challenges/' in phone.post("/play/", against="link")
        assert 'id="you"' in play_a_bot(phone)

        page = Visitor(server.url).sign_up("maple").post("/play/", against="link")
        ip = address.local_network_ip(ifaddr.get_adapters())
        assert f'value="http://{ip or "127.0.0.1"}:{server.port}/challenges/' in page
        assert (f"On your local network: http://{ip}:{server.port}/" in server.log) == bool(ip)


def test_no_process_imports_from_the_folder_that_it_was_started_in(env, tmp_path):
    for name in "games", "accounts", "pickle":
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a stray file was imported')")
    okiya = shutil.which("okiya", path=Path(sys.executable).parent)
    with servers.Web(okiya, "serve", "--port", "{port}", env=env, cwd=tmp_path) as server:
        assert 'id="you"' in play_a_bot(Visitor(server.url).sign_up("maple"))
        assert "stray" not in server.log


@pytest.mark.parametrize(
    "command", ["daphne okiya_site.asgi:application", "celery -A okiya_site worker"]
)
def test_nor_does_a_process_of_the_scaled_form(env, tmp_path, monkeypatch, command):
    """It gets as far as to ask for Redis."""
    (tmp_path / "games.py").write_text("raise SystemExit('a stray file was imported')")
    monkeypatch.chdir(tmp_path)
    assert "REDIS_URL" in one_line(sys.executable, "-m", *command.split(), env=env)


def test_with_email_url_mail_reaches_a_real_server(env):
    with (
        servers.Mailbox() as mailbox,
        servers.embedded(env=env | {"EMAIL_URL": mailbox.url}) as server,
    ):
        visitor = Visitor(server.url).sign_up("maple", "maple@example.org")
        visitor.post(re.search(rf"{server.url}(\S+)", mailbox.text_of("Verify"))[1])
        assert "is verified" in visitor.get("/accounts/email/")


@pytest.mark.slow
def test_a_mail_server_that_hangs_holds_up_neither_sign_up_nor_bots(env):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(30)
        env["EMAIL_URL"] = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        with servers.embedded(env=env) as server:
            visitor = Visitor(server.url).sign_up("maple", "maple@example.org")
            with silent.accept()[0]:
                assert 'id="you"' in play_a_bot(visitor)
                assert "will be tried again" not in server.log  # it is hanging still


@pytest.mark.slow
def test_a_hosts_deck_is_for_new_matches_and_a_mistake_in_it_gets_one_line(env, tmp_path):
    ours, path = OWN_DECK.read_text(encoding="utf-8"), tmp_path / "deck.toml"
    with servers.embedded(env=env) as server:
        visitor = Visitor(server.url).sign_up("maple")
        visitor.post("/play/?game=iki", pace="correspondence")
        earlier = visitor.path
        server.kill()
        path.write_text(ours.replace("Salt Peddler", "Brine Seller"), encoding="utf-16")
        server.env["OKIYA_IKI_DECK"] = str(path)
        server.start()
        assert "Salt Peddler" in visitor.get(earlier)
        assert "Brine Seller" in visitor.post("/play/?game=iki", pace="correspondence")

    path.write_text(ours.replace("cost =", "price =", 1), encoding="utf-8")
    said = one_line(sys.executable, "-m", "okiya_site", "serve", env=server.env)
    assert said.startswith(f"OKIYA_IKI_DECK: {path}: ")
    assert "price" in said


def test_a_taken_port_gets_one_line(env):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        said = one_line(sys.executable, "-m", "okiya_site", "serve", "--port", port, env=env)
    assert f"Port {port} is taken" in said


def test_an_unwritable_folder_gets_one_line(env, tmp_path):
    (tmp_path / "data").write_text("a file, which not even root can put files in")
    said = one_line(sys.executable, "-m", "okiya_site", "serve", env=env)
    assert "Cannot write to the data folder" in said


@pytest.mark.parametrize(
    ("command", "wrong", "named"),
    [
        ("daphne -p {port} okiya_site.asgi:application", {}, "REDIS_URL"),
        ("daphne -p {port} okiya_site.asgi:application", {"OKIYA_DEBUG": "2"}, "OKIYA_DEBUG"),
        ("celery -A okiya_site worker", {}, "REDIS_URL"),
        ("okiya_site serve", {"DATABASE_URL": "postgres://a:b@127.0.0.1:{port}/c"}, "DATABASE_URL"),
    ],
)
def test_each_kind_of_process_names_a_wrong_setting_in_one_line(env, command, wrong, named):
    port = servers.free_port()
    env |= {name: value.format(port=port) for name, value in wrong.items()}
    assert named in one_line(sys.executable, "-m", *command.format(port=port).split(), env=env)


def test_a_python_without_venv_gets_one_line(tmp_path):
    shutil.copytree(PROJECT / "scripts", tmp_path / "scripts")
    for name in "requirements.txt", "pyproject.toml":
        shutil.copy(PROJECT / name, tmp_path)
    (tmp_path / "ensurepip.py").write_text("raise ImportError")  # as Debian leaves it out
    env = {"PYTHON": sys.executable, "PYTHONPATH": str(tmp_path)}
    assert "python3-venv" in one_line(tmp_path / "scripts/serve", env=env)
