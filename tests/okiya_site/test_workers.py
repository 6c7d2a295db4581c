"""What keeps workers from costing the site: they sleep, keep connections and give way."""

import os
import threading
from types import SimpleNamespace
from uuid import uuid4

import pytest
from celery.beat import Service
from celery.fixups.django import DjangoWorkerFixup
from celery.signals import celeryd_after_setup, task_postrun
from django.db import connection
from kombu.transport import virtual

from okiya_site.celery import app, make_app
from okiya_site.runtime import broker


def test_a_worker_waits_for_a_message_without_polling(monkeypatch):
    monkeypatch.setattr(broker, "WAIT", 60)
    monkeypatch.setattr(virtual.base, "sleep", lambda seconds: pytest.fail("It polls"))
    name, received = uuid4().hex, []
    with app.connection() as listening, app.connection() as sending:
        queue = listening.SimpleQueue(name, no_ack=True)
        queue.consumer.register_callback(lambda body, message: received.append(body))
        queue.consumer.consume()
        later = threading.Timer(0.05, sending.SimpleQueue(name).put, ["a task"])
        later.start()
        listening.drain_events()
        later.join()
    assert received == ["a task"]


def test_beat_sleeps_until_a_task_is_due(time):
    assert Service(app, scheduler_cls=app.conf.beat_scheduler).scheduler.tick() == 1


def test_a_task_leaves_the_database_open_for_the_next(transactional_db):
    connection.ensure_connection()
    kept = getattr(connection, "pool", None) or connection.connection
    DjangoWorkerFixup(app).close_database()  # as Celery does before each task, and after it
    assert connection.connection
    task_postrun.send(sender=None)
    if connection.vendor == "postgresql":
        assert (connection.connection, connection.pool, kept.closed) == (None, kept, False)
    else:
        assert connection.connection is kept


@pytest.mark.parametrize(
    ("queues", "gives_way"), [("mail,solver", True), ("bots,sweep", False), ("", False)]
)
def test_only_a_worker_with_nothing_urgent_lowers_its_priority(monkeypatch, queues, gives_way):
    lowered, own = [], make_app()
    monkeypatch.setattr(os, "nice", lowered.append)
    own.select_queues(queues.split(",") if queues else None)
    celeryd_after_setup.send(sender="worker", instance=SimpleNamespace(app=own))
    assert bool(lowered) == gives_way
