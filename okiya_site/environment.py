"""Reading the environment into settings, with one clear line for whatever is wrong."""

import hashlib
import os
import secrets
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from games.rules.iki.deck import Deck
from games.rules.iki.deck_file import DeckError, load_deck

POOL = {
    "min_size": 1,
    "max_size": 16,
    "timeout": 20,
    # The pauses between tries to reconnect double without limit, so it gives up and starts again.
    "reconnect_timeout": 2,
    "reconnect_failed": lambda pool: pool.check(),
}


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
    if key := os.environ.get("OKIYA_SECRET_KEY"):
        return key
    path = folder / "secret_key"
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
    """The address in this variable, or "" if it is not set."""
    value = os.environ.get(name, "").strip()
    if value and value.partition("://")[0] not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must begin with {starts}")
    return value


def site_url() -> str:
    value = url("OKIYA_URL", "http", "https").rstrip("/")
    if value and (urlsplit(value).path or not urlsplit(value).hostname):
        raise ImproperlyConfigured("OKIYA_URL must be a host with no path: https://example.org")
    return value.lower()


def count(name: str) -> int:
    value = os.environ.get(name, "").strip() or "0"
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def database(folder: Path) -> dict[str, Any]:
    if address := url("DATABASE_URL", "postgres", "postgresql"):
        config: dict[str, Any] = Env.db_url_config(address)
        config.setdefault("OPTIONS", {})["pool"] = POOL
        return config | {"ENGINE": "okiya_site.postgresql"}
    return {
        "ENGINE": "okiya_site.sqlite",
        "NAME": folder / "okiya.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def iki_deck() -> Deck | None:
    """A host's own deck, read now so that a mistake in it stops the start."""
    path = os.environ.get("OKIYA_IKI_DECK", "").strip()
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
