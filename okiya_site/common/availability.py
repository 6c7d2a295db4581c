"""Whether this process can take a move. Its heartbeat finds out, and everything else asks here."""

from dataclasses import dataclass
from datetime import datetime

from django.db import InterfaceError, OperationalError
from django.utils import timezone

# How Django reports a database that is full, locked, silent or gone.
DATABASE_FAILURES = OperationalError, InterfaceError


class Paused(OperationalError):
    """Raised in place of work that would only fail, so that nobody waits for that."""


@dataclass
class _State:
    # None in a process without a heartbeat, such as a worker, where nothing would end a pause.
    served_at: datetime | None = None
    paused: bool = False
    refusing: bool = False


_state = _State()


def resume() -> None:
    _state.served_at, _state.paused, _state.refusing = timezone.now(), False, False


def pause(*, refusing: bool) -> None:
    """Work that is merely slow may still get through, so it is refused only after a failure."""
    if _state.served_at:
        _state.paused = True
        _state.refusing |= refusing


def paused_since() -> datetime | None:
    """The moment at which the clocks stand."""
    return _state.served_at if _state.paused else None


def is_refusing() -> bool:
    return _state.refusing


def check() -> None:
    if _state.refusing:
        raise Paused("Play is paused")
