# mypy: allow-untyped-calls
"""People as the servers meet them, through the API and a match page's socket."""

import json
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from io import StringIO
from random import choice
from threading import Event
from typing import Any

from django.core.management import call_command
from websockets.exceptions import WebSocketException

from accounts.models import User
from tests.live.visitor import Frame, Socket, session_of

Json = dict[str, Any]
PATIENCE = 120  # seconds without headway, after which something counts as stuck
SILENCE = 4  # seconds, after which the match page gives up on a socket


class Stuck(Exception):
    pass


@dataclass(frozen=True)
class Season:
    """An arena, or one season of a league, when its players stopped following it."""

    shown: Json  # by the API
    entrants: list[str]


@dataclass
class Record:
    """What the clients know, to be held against the database."""

    ports: list[int]
    sent: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)  # by match, version
    acknowledged: dict[tuple[int, int], str] = field(default_factory=dict)  # and by which way
    unanswered: Counter[str] = field(default_factory=Counter)
    attended: set[int] = field(default_factory=set)
    left_to_flag: set[int] = field(default_factory=set)
    seasons: list[Season] = field(default_factory=list)
    sending: Event = field(default_factory=Event)
    called_off: Event = field(default_factory=Event)

    def pause(self, seconds: float) -> None:
        if self.called_off.wait(seconds):
            raise Stuck("the soak was called off")


class Person:
    def __init__(self, name: str, record: Record) -> None:
        self.name, self.record = name, record
        self.session = session_of(User.objects.create_user(name))
        call_command("token", name, stdout=(out := StringIO()))
        self._token = out.getvalue().strip()

    def call(self, method: str, path: str, body: Json | None = None) -> tuple[int, Json]:
        """Tries any of the web processes until one answers."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            web = HTTPConnection("127.0.0.1", choice(self.record.ports), timeout=30)
            try:
                web.request(method, f"/api/v1{path}", json.dumps(body) if body else None, headers)
                if path.endswith("/moves"):
                    self.record.sending.set()
                reply = web.getresponse()
                if reply.status < 500 and reply.status != 429:
                    return reply.status, json.load(reply)
                self.record.unanswered[f"status {reply.status}"] += 1
            except ConnectionRefusedError:
                pass
            except (OSError, HTTPException):
                self.record.unanswered["calls cut off"] += 1
            finally:
                web.close()
            self.record.pause(0.3)
        raise Stuck(f"no answer to {method} {path}")


class Page:
    """A person's match page, whose socket is opened again whenever it has been lost."""

    def __init__(self, person: Person, match_id: int) -> None:
        self._person, self._path = person, f"/matches/{match_id}/"
        self._socket: Socket | None = None
        self._open = ExitStack()

    def move(self, version: int, move: str) -> bool:
        """Whether the board came back with the move on it."""
        record = self._person.record
        try:
            if not self._socket:
                url = f"http://127.0.0.1:{choice(record.ports)}"
                socket = Socket(url, self._path, self._person.session, patience=SILENCE)
                self._socket = self._open.enter_context(socket)
                self._frame = socket.frame()
            if self._frame.version < version:
                socket = self._socket
                socket.send("ping")  # in case a broadcast was lost
                self._frame = socket.frame(lambda frame: frame.version >= version)
            before = self._frame
            if before.version > version:
                return False
            self._socket.send("act", move=move, version=version)
            record.sending.set()
            while self._frame.version == version:
                if (message := self._socket.next("frame", "refused"))["type"] == "refused":
                    return False
                self._frame = Frame(message)
            return bool(self._frame.step > before.step)
        except (OSError, WebSocketException) as error:
            how = "silent" if isinstance(error, TimeoutError) else "lost"
            record.unanswered[f"sockets {how}"] += bool(self._socket)
            self.close()
            return False

    def close(self) -> None:
        self._socket = None
        with suppress(OSError, WebSocketException):
            self._open.close()
