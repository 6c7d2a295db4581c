"""What goes to standard error, and what never may."""

import asyncio
import logging
import re
from typing import Any

from django.core.exceptions import RequestAborted

# Whoever holds one of these links or credentials can act as its owner.
SECRET = re.compile(
    r"""(
        /password/reset/key/ | /confirm-email/ | /unsubscribe/
        | (?<!/v1)/challenges/ | [?&]invitation= | \bBearer[ ]
    ) [\w:%.~=-]+
    | (://[^\s/:@]*:) [^\s/]+ (?=@)""",
    re.VERBOSE,
)


def config(level: str) -> dict[str, Any]:
    """Libraries stay at warnings: below that they repeat queries and messages, secrets and all."""
    level = level.upper()
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "plain": {"()": Formatter, "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
        },
        "filters": {"faults": {"()": WithoutCancellations}, "probes": {"()": WithoutProbes}},
        "handlers": {
            "console": {"class": "logging.StreamHandler", "formatter": "plain", "level": level}
        },
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            **{name: {"level": level} for name in ("okiya_site", "games", "accounts")},
            "asyncio": {"filters": ["faults"]},
            "django": {"handlers": [], "level": "INFO"},
            "django.request": {
                "level": "WARNING" if level == "DEBUG" else "ERROR",
                "filters": ["probes"],
            },
        },
    }


class WithoutCancellations(logging.Filter):
    """A browser that leaves in the middle of a request is no error, though asyncio may log one."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        return not isinstance(error, asyncio.CancelledError | RequestAborted)


class WithoutProbes(logging.Filter):
    """/healthz says no until the first beat, which is no error. A pause logs its own reason."""

    def filter(self, record: logging.LogRecord) -> bool:
        path = getattr(getattr(record, "request", None), "path", None)
        return (path, getattr(record, "status_code", None)) != ("/healthz", 503)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith(("django.security.", "channels_redis.")):
            # A scanner's wrong Host header is no fault of ours, nor is a Redis that is away.
            record = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        return SECRET.sub(r"\1\2[hidden]", super().format(record))

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        line = super().formatMessage(record)
        request: Any = getattr(record, "request", None)
        if not hasattr(request, "method"):
            return line
        # Not `request.user`, which may ask a database that has just failed.
        player = getattr(getattr(request, "_cached_user", None), "pk", None)
        return f"{line} ({request.method}, player {player or 'unknown'})"


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())
