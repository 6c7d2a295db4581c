"""Whether this process can serve, and whether the whole site is working."""

import codecs
from typing import Any

import psycopg
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from games.matches.models import Heartbeat
from games.moderation import overview
from okiya_site.common import redis
from okiya_site.postgresql.base import wait_for
from okiya_site.runtime.pulse import pulse

PATIENCE = 3  # seconds

# Django logs a 503 with this codec, which could not be loaded once the file descriptors are gone.
codecs.lookup("unicode_escape")


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 once the database answers and has been migrated, while this process can take a move."""
    if pulse.is_missing:
        return HttpResponse("play: paused\n", content_type="text/plain", status=503)
    if not _database_answers():
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@login_not_required
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    """A line for each part. Anyone may ask, so it names no host and gives no reason."""
    if pulse.is_missing:  # without asking the other parts, since the database may hang
        return HttpResponse("play: paused\n", content_type="text/plain", status=503)
    states = {"database": "ok" if _database_answers() else "failed"}
    if settings.REDIS_URL:
        states["redis"] = "ok" if _redis_answers() else "failed"
    workers = dict.fromkeys(settings.CELERY_TASK_QUEUES, "unknown")
    if states["database"] == "ok":
        alive = {part.source for part in overview.parts() if part.alive}
        workers = {queue: "ok" if queue in alive else "failed" for queue in workers}
    for queue, state in workers.items():
        states[queue if queue == "sweep" else f"worker {queue}"] = state
    return HttpResponse(
        "".join(f"{part}: {state}\n" for part, state in states.items()),
        content_type="text/plain",
        status=200 if set(states.values()) == {"ok"} else 503,
    )


def _database_answers() -> bool:
    pool: Any = getattr(connection, "pool", None)
    try:
        if pool and not connection.connection:
            wait_for(pool, PATIENCE)
        Heartbeat.objects.exists()
    except (DatabaseError, psycopg.Error):
        return False
    return True


def _redis_answers() -> bool:
    try:
        redis.probe()
    except RedisError:
        return False
    return True
