"""Throw-away servers on loopback. Each is a child process that its test starts and ends."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from pathlib import Path
from zipfile import ZipFile

import pytest
from aiosmtpd.controller import Controller

PROJECT = Path(__file__).parent.parent
REAL_SETTINGS = {"DJANGO_SETTINGS_MODULE": "okiya_site.settings"}
QUICK_SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.server_settings"}


def free_port():
    """A port that no other test is given while its server starts.

    A connection that has just closed keeps the system from handing out its port for a minute, and
    yet a server may bind it.
    """
    with socket.create_server(("127.0.0.1", 0)) as server:
        with socket.create_connection(server.getsockname()):
            server.accept()[0].close()
        return server.getsockname()[1]


def eventually(condition, seconds=30):
    """The condition's first true value. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return value


def program(*names, also=()):
    """The program's path, or a skip that says what is missing."""
    path = os.pathsep.join([os.environ["PATH"], *map(str, also)])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


def one_line(*arguments, env):
    """What a command that must fail has to say."""
    env = os.environ | REAL_SETTINGS | env
    ended = subprocess.run(arguments, env=env, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1), ended.stderr
    return ended.stderr


def self_signed(folder):
    """The paths of a new certificate for 127.0.0.1, and of its key."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=okiya"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    openssl = [program("openssl"), *request.split(), *files.split()]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


def _settings():
    """Benchmarks start their servers with this module too, and must measure the real thing."""
    is_test = os.environ.get("DJANGO_SETTINGS_MODULE") == "tests.settings"
    return QUICK_SETTINGS if is_test else REAL_SETTINGS


class Process:
    def __init__(self, *command, env=None, **options):
        self.command, self.options = [str(word) for word in command], {"cwd": PROJECT} | options
        self.env = os.environ | _settings() | (env or {})
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # which only Playwright's process needs
        self.process = None
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def is_ready(self):
        return True

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **self.options,
        )
        try:
            eventually(lambda: self.process.poll() is not None or self.is_ready(), 60)
        except BaseException:
            self.kill()  # or it would hold its data's lock against every later test
            raise
        assert self.process.poll() is None, self.log
        return self

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(30)

    @contextmanager
    def paused(self):
        """Its connections stay open, and nothing answers on them."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def kill(self):
        """End it and its children at once."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        print(self.log)  # shown if the test fails
        self._log.close()


class Listener(Process):
    port = None

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Web(Listener):
    """`python ARGUMENTS`, in which "{port}" stands for a free port."""

    def __init__(self, *arguments, **options):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(sys.executable, *(a.format(port=self.port) for a in arguments), **options)

    def is_ready(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError), direct.open(f"{self.url}/healthz", timeout=5) as response:
            return response.status == 200
        return False


def embedded(*arguments, **options):
    """`okiya serve`, on the test database unless `env` names other data."""
    return Web("-m", "okiya_site", "serve", "--port", "{port}", *arguments, **options)


def unpacked_wheel(folder):
    """Build the wheel and unpack it as pip would. Returns where its packages are."""
    pytest.importorskip("hatchling")
    build = sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder
    subprocess.run(build, cwd=PROJECT, check=True)
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site-packages")
    return folder / "site-packages"


def from_wheel(installed, *, env):
    """`okiya serve` from outside the checkout, where it finds no program such as gettext's."""
    own = {"PYTHONPATH": str(installed), "PATH": str(installed)}
    return embedded(env=REAL_SETTINGS | own | env, cwd=installed.parent)


def daphne(**options):
    """A web process of the scaled form."""
    return Web("-m", "daphne", "-v0", "-p", "{port}", "okiya_site.asgi:application", **options)


class Mailbox(list):
    """An SMTP server, and the messages that it has been sent."""

    def __init__(self):
        port = free_port()
        self.url = f"smtp://127.0.0.1:{port}"
        self._server = Controller(self, hostname="127.0.0.1", port=port)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def text_of(self, subject):
        """Waits for a mail with this in its subject."""
        mail = eventually(lambda: next((m for m in self if subject in m["Subject"]), None))
        return mail.get_body("plain").get_content()

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *exception):
        self._server.stop()


class Redis(Listener):
    def __init__(self, *options):
        """In its options, "{port}" stands for its port."""
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        server = program("redis-server", "valkey-server")
        own = (str(option).format(port=self.port) for option in options)
        super().__init__(server, "--bind", "127.0.0.1", "--port", self.port, "--save", "", *own)


class Nginx(Listener):
    """deploy/nginx.conf, changed only as a host would: its addresses and its paths."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        nginx = program("nginx", also=["/usr/sbin"])
        self.certificate, _ = self_signed(folder)
        super().__init__(nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr")

    def in_front_of(self, webs):
        site = (PROJECT / "deploy/nginx.conf").read_text()
        for shipped, ours in {
            r"server 127.0.0.1:8000(.*;)": "".join(rf"server 127.0.0.1:{w.port}\1" for w in webs),
            r"listen \[::\].*": "",
            r"listen 80": f"listen 127.0.0.1:{free_port()}",
            r"listen 443": f"listen 127.0.0.1:{self.port}",
            r"/etc/letsencrypt/live/okiya.example.org|/var/log/nginx": str(self.folder),
        }.items():
            site, changes = re.subn(shipped, ours, site)
            assert changes, shipped
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
            f"http {{ access_log off; {scratch}\n{site} }}"
        )
        return self


class Postgres(Listener):
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.bin = Path(program("postgres", also=debian)).resolve().parent
        self.port = free_port()
        self.url = f"postgresql://okiya@127.0.0.1:{self.port}/okiya"
        self.folder = tempfile.mkdtemp(prefix="okiya-postgres-")
        owner = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            owner["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        initdb = [self.bin / "initdb", "-N", "-U", "okiya", "-A", "trust", "-E", "UTF8", "data"]
        subprocess.run([*initdb, "--no-locale"], check=True, capture_output=True, **owner)
        subprocess.run(
            [self.bin / "postgres", "--single", "-F", "-D", "data", "postgres"],
            input=b"CREATE DATABASE okiya",
            check=True,
            capture_output=True,
            **owner,
        )
        where = ["-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__(self.bin / "postgres", "-F", "-D", "data", *where, **owner)

    def is_ready(self):
        ready = [self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run(ready).returncode == 0

    def remove(self):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder, ignore_errors=True)

    def __exit__(self, *exception):
        self.remove()


class PgBouncer(Listener):
    """In transaction mode, handing its connections to PostgreSQL out in turn."""

    def __init__(self, postgres):
        self.port = free_port()
        self.url = f"postgresql://okiya@127.0.0.1:{self.port}/okiya"
        folder = Path(postgres.folder)
        (folder / "users").write_text('"okiya" ""\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\nokiya = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = trust\nauth_file = users\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        pgbouncer = program("pgbouncer", also=["/usr/sbin"])
        super().__init__(pgbouncer, "pgbouncer.ini", **postgres.options)
