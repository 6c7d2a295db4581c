"""Reading the environment into settings, with one clear line for whatever is wrong."""

import hashlib
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.metadata import version
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, quote, urlparse, urlsplit

import redis
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address
from environ import Env

from games.rules.iki.deck import Deck
from games.rules.iki.deck_file import DeckError, load_deck

DATABASE_FILE, KEY_FILE = "okiya.sqlite3", "secret_key"
VARIABLES = (
    "OKIYA_API_RATE",
    "OKIYA_DATA_DIR",
    "OKIYA_DEBUG",
    "OKIYA_IKI_DECK",
    "OKIYA_LOG_LEVEL",
    "OKIYA_MAIL_FROM",
    "OKIYA_PROXY_COUNT",
    "OKIYA_PUSH_HOSTS",
    "OKIYA_SECRET_KEY",
    "OKIYA_URL",
    "DATABASE_URL",
    "EMAIL_URL",
    "REDIS_URL",
)
ORIGIN = re.compile(r"https?://([a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(:\d+)?")
PUSH_HOST = re.compile(r"(\*\.)?([a-z0-9-]+\.)+[a-z][a-z0-9-]*")
ON, OFF = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
SMTP_PORTS, SSL_PORT = {"smtp": 25, "smtp+tls": 587, "smtps": 587}, 465
POOL = {
    "min_size": 1,
    "max_size": 16,
    "timeout": 20,
    # The pauses between tries to reconnect double without limit, so it gives up and starts again.
    "reconnect_timeout": 2,
    "reconnect_failed": lambda pool: pool.check(),
}


def refuse_misspellings() -> None:
    """Other names that begin like ours may be a host's own, or Kubernetes'."""
    bare = {known.removeprefix("OKIYA_"): known for known in VARIABLES}
    for name in os.environ:
        if name.upper().startswith("OKIYA_") and name not in VARIABLES:
            close = get_close_matches(name.upper().removeprefix("OKIYA_"), bare, n=1, cutoff=0.85)
            if close:
                raise ImproperlyConfigured(
                    f"{name} is not a setting: did you mean {bare[close[0]]}?"
                )


def text(name: str) -> str:
    """A variable that is empty counts as not set."""
    return os.environ.get(name, "").strip()


def choice(name: str, *choices: str, default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}; not {value!r}.")
    return value


def flag(name: str) -> bool:
    return choice(name, *ON, *OFF, default="0") in ON


def count(name: str, *, default: int = 0, least: int = 0) -> int:
    value = text(name) or str(default)
    if not re.fullmatch(r"\d{1,9}", value) or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least}, not {value!r}.")
    return int(value)


def data_dir() -> Path:
    folder = Path(os.environ.get("OKIYA_DATA_DIR") or "~/.okiya").expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "set OKIYA_DATA_DIR to a folder of your own."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if key := text("OKIYA_SECRET_KEY"):
        if len(key) < 50 or len(set(key)) < 5 or key.startswith("django-insecure-"):
            raise ImproperlyConfigured(
                "OKIYA_SECRET_KEY must be 50 or more random characters: try `openssl rand -hex 32`."
            )
        return key
    path = folder / KEY_FILE
    try:
        # Processes that start together may all append a key. They agree on the first.
        with open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.seek(0)
            if not file.read().strip():
                file.write(secrets.token_urlsafe(50) + "\n")
        return path.read_text().split()[0]
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path} ({error.strerror}).") from error


def url(name: str, *schemes: str) -> str:
    """The address in this variable, or "". No message repeats it, as it may hold a password."""
    value = text(name)
    scheme, separator, _ = value.partition("://")
    if value and not (separator and scheme in schemes):
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must begin with {starts}")
    return value


@contextmanager
def _shaped_like(name: str, example: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, redis.RedisError):
        raise ImproperlyConfigured(f"{name} must look like {example}") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def site_url() -> str:
    """As a browser names the origin: in lower case, and without the usual port."""
    if not (value := url("OKIYA_URL", "http", "https").rstrip("/").lower()):
        return ""
    with _shaped_like("OKIYA_URL", "https://example.org or http://example.org:8000, with no path"):
        _require(ORIGIN.fullmatch(value) and urlsplit(value).port != 0)
    return value.removesuffix(":443" if value.startswith("https:") else ":80")


def database(folder: Path) -> dict[str, Any]:
    if not (address := url("DATABASE_URL", "postgres", "postgresql")):
        return sqlite(folder)
    with _shaped_like("DATABASE_URL", "postgresql://user:password@host:5432/name"):
        config: dict[str, Any] = Env.db_url_config(address)
        _require(config["NAME"])
    config.setdefault("OPTIONS", {})["pool"] = POOL
    # Behind PgBouncer, the next query may reach another session than the one with the cursor.
    return config | {"ENGINE": "okiya_site.postgresql", "DISABLE_SERVER_SIDE_CURSORS": True}


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "okiya_site.sqlite",
        "NAME": folder / DATABASE_FILE,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def redis_url() -> str:
    if not (value := url("REDIS_URL", "redis", "rediss")):
        return ""
    with _shaped_like("REDIS_URL", "redis://host:6379/0"):
        parts = urlsplit(value)
        _require(parts.hostname and parts.port != 0 and re.fullmatch(r"/?\d*", parts.path))
        redis.ConnectionPool.from_url(value).make_connection()  # checks options, without connecting
    if not text("DATABASE_URL"):
        raise ImproperlyConfigured("REDIS_URL needs DATABASE_URL: SQLite serves only one process.")
    return value


def broker(options: dict[str, Any]) -> tuple[str, dict[str, Any] | None]:
    """Celery's address and TLS settings, from redis-py's reading of REDIS_URL.

    Celery's own reading differs. Above all, it would check no certificate.
    """
    user, password = (quote(options.get(name, ""), safe="") for name in ("username", "password"))
    host = f"[{options['host']}]" if ":" in options["host"] else options["host"]
    address = f"{user}:{password}@{host}:{options.get('port', 6379)}/{options.get('db', 0)}"
    if options.get("connection_class") is not redis.SSLConnection:
        return f"redis://{address}", None
    asked = {name: value for name, value in options.items() if name.startswith("ssl_")}
    return f"rediss://{address}", {"ssl_cert_reqs": "required"} | asked


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none for a site without mail."""
    value = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "smtps", "consolemail", "filemail")
    if not value:
        return {}
    scheme = value.partition(":")[0]
    example = "filemail:////a/folder" if scheme == "filemail" else "smtp+tls://user:pass@host:587"
    with _shaped_like("EMAIL_URL", example):
        config: dict[str, Any] = Env.email_url_config(urlparse(value)._replace(query=""))
        if scheme == "filemail":
            _require(config["EMAIL_FILE_PATH"])
        elif scheme != "consolemail":
            _require(config["EMAIL_HOST"])
            _require(bool(config["EMAIL_HOST_USER"]) == bool(config["EMAIL_HOST_PASSWORD"]))
            config |= _smtp_encryption(urlsplit(value))
    return config


def _smtp_encryption(address: SplitResult) -> dict[str, Any]:
    """Django calls STARTTLS "TLS", and TLS from the first byte "SSL". Hosts mix the words up."""
    asked = {
        name.lower().removeprefix("email_").removeprefix("use_"): value.lower()
        for name, value in parse_qsl(address.query, keep_blank_values=True)
    }
    switches = {name: asked[name] for name in ("tls", "starttls", "ssl") if name in asked}
    if not set(switches.values()) <= {*ON, *OFF}:
        raise ImproperlyConfigured("EMAIL_URL must have true or false after tls= and ssl=.")
    on = {name for name, value in switches.items() if value in ON}
    if address.port == SSL_PORT or address.scheme == "smtp+ssl" or "ssl" in on:
        return {
            "EMAIL_PORT": address.port or SSL_PORT,
            "EMAIL_USE_SSL": True,
            "EMAIL_USE_TLS": False,
        }
    has_chosen = "tls" in switches or "starttls" in switches
    # Port 587 is for STARTTLS, and an option that we do not know may be a misspelt `tls`.
    is_doubtful = address.port == SMTP_PORTS["smtp+tls"] or asked != switches
    at_risk = is_doubtful and bool(address.password) and not _is_loopback(address.hostname or "")
    return {
        "EMAIL_PORT": address.port or SMTP_PORTS[address.scheme],
        "EMAIL_USE_TLS": address.scheme != "smtp" or (bool(on) if has_chosen else at_risk),
    }


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def mail_from(host: str) -> str:
    if not (value := text("OKIYA_MAIL_FROM")):
        return f"okiya@{host}"
    with _shaped_like("OKIYA_MAIL_FROM", "Okiya <okiya@example.org>"):
        _require("@" in sanitize_address(value, "utf-8"))
    if not text("EMAIL_URL"):
        raise ImproperlyConfigured("OKIYA_MAIL_FROM needs EMAIL_URL, or no mail is sent.")
    return value


def push_hosts() -> list[str]:
    """Push services beyond those of the common browsers."""
    hosts = text("OKIYA_PUSH_HOSTS").lower().replace(",", " ").split()
    with _shaped_like("OKIYA_PUSH_HOSTS", "push.example.org,*.push.example.net"):
        _require(all(map(PUSH_HOST.fullmatch, hosts)))
    return hosts


def iki_deck() -> Deck | None:
    """A host's own deck, read now so that a mistake in it stops the start."""
    path = text("OKIYA_IKI_DECK")
    try:
        return load_deck(Path(path).expanduser()) if path else None
    except DeckError as error:
        raise ImproperlyConfigured(f"OKIYA_IKI_DECK: {error}") from error


def fingerprint(static_dir: Path) -> str:
    """Changes whenever a static file may have, so that browsers can keep them for good."""
    digest = hashlib.sha256()
    for package in "django", "django-allauth", "django-htmx":
        digest.update(version(package).encode())
    for path in sorted(static_dir.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
