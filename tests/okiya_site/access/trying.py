"""Making one try as one role, saying what came of it, and undoing it."""

import json
import re
from contextlib import contextmanager

from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.contrib import messages
from django.core.cache import cache
from django.db import connection, transaction
from django.http import SimpleCookie

from okiya_site.routing import sockets
from tests.okiya_site.access.rows import AWAY, DONE, LOG_IN, SHOWN, TOLD

DOORS = "/accounts/login/", "/accounts/signup/", "/admin/login/"
HOST = "testserver"


@contextmanager
def undone():
    """Yields a set, which afterwards names the tables that the block left changed."""
    writes, changed = [], set()

    def watch(execute, sql, *args):
        if not sql.lstrip("( ").startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            writes.append(sql)
        return execute(sql, *args)

    cache.clear()
    with transaction.atomic():
        with connection.execute_wrapper(watch):
            yield changed
        # A session also holds half-done forms and messages, so it says nothing about access.
        written = {re.search('"(.+?)"', sql)[1] for sql in writes} - {"django_session"}
        after = {table: _rows(table) for table in written}
        transaction.set_rollback(True)
    changed.update(table for table in written if _rows(table) != after[table])


def _rows(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
        return cursor.fetchall()


def verdict(answer, changed):
    if not changed:
        return answer
    return DONE if answer in (SHOWN, AWAY) else f"{answer}, yet changed {sorted(changed)}"


def request(client, scene, row, role):
    """The outcome, and all that was sent back."""
    address, data = row.filled(scene)
    client.cookies = SimpleCookie(scene.sessions.get(role, {}))
    options = {}
    if address.startswith("/api/"):
        options["content_type"] = "application/json"
        if role in scene.tokens:
            options["headers"] = {"Authorization": f"Bearer {scene.tokens[role]}"}
    with undone() as changed:
        if row.verb == "GET":
            response = client.get(address, headers=options.get("headers"))
        else:
            response = client.post(address, data, **options)
        is_async = response.streaming and response.is_async
        body = async_to_sync(_drain)(response) if is_async else response.getvalue()
    return verdict(
        _answer(response), changed
    ), f"{response.headers} {body.decode(errors='replace')}"


async def _drain(response):
    return b"".join([part async for part in response])


def _answer(response):
    if response.status_code >= 400:
        return response.status_code
    if response.get("Location", "").startswith(DOORS):
        return LOG_IN
    if any(each.level == messages.ERROR for each in messages.get_messages(response.wsgi_request)):
        return TOLD
    return AWAY if response.status_code >= 300 else SHOWN


@async_to_sync
async def converse(scene, role, address, *frames, origin=f"http://{HOST}", meanwhile=None):
    """The close code, if the server hung up, and each message that it sent."""
    headers = {"host": HOST, "origin": origin}
    headers["cookie"] = "; ".join(map("=".join, scene.sessions.get(role, {}).items()))
    socket = WebsocketCommunicator(
        sockets, address, [(name.encode(), value.encode()) for name, value in headers.items()]
    )
    if not (await socket.connect(timeout=30))[0]:
        await socket.disconnect(timeout=30)
        return 403, []
    if meanwhile:
        await meanwhile()
    for frame in frames:
        frame = json.dumps(frame) if isinstance(frame, dict) else frame
        kind = "bytes" if isinstance(frame, bytes) else "text"
        await socket.send_input({"type": "websocket.receive", kind: frame})
    # Messages are handled in turn, so after this all are answered. It raises what they raised.
    await socket.disconnect(timeout=30)
    sent = [socket.output_queue.get_nowait() for _ in range(socket.output_queue.qsize())]
    codes = [each["code"] for each in sent if each["type"] == "websocket.close"]
    return next(iter(codes), None), [json.loads(each["text"]) for each in sent if "text" in each]
