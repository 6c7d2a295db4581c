"""A response that is too large to hold in memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextvars import copy_context

from asgiref.sync import sync_to_async
from django.db import connections
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from okiya_site.common.pacing import REST
from okiya_site.common.threads import aside

CHUNK = 32 * 1024  # characters


class Download(StreamingHttpResponse):
    """A file that is made while it is sent, from an iterator that may ask the database.

    The iterator is resumed on another thread, and perhaps with another connection each time, so it
    may keep no cursor or transaction open across a `yield`. If it raises, the client's connection
    is cut (okiya_site/limits/responses.py).
    """

    def __init__(self, pieces: Iterator[str], filename: str, content_type: str) -> None:
        headers = {
            "Content-Disposition": content_disposition_header(True, filename),
            "X-Accel-Buffering": "no",
        }
        super().__init__(iter(lambda: _next_chunk(pieces), ""), content_type, headers=headers)
        self._context = copy_context()  # which holds the request's language and time zone

    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Django's own would read a synchronous iterator to its end before sending any of it.

        An asynchronous one would not do either: Django gzips each of its chunks as a file of its
        own, and browsers stop reading after the first.
        """
        # The view's connection would otherwise stay out of the pool until the download ends.
        await sync_to_async(connections.close_all)()
        chunks = iter(self)

        def make_next() -> tuple[bytes | None, float]:
            began = time.thread_time()
            return self._context.run(lambda: next(chunks, None)), time.thread_time() - began

        while True:
            chunk, seconds = await aside(make_next)
            if chunk is None:
                return
            yield chunk
            await asyncio.sleep(seconds * REST)  # here, because the lobby needs that thread too


def _next_chunk(pieces: Iterator[str]) -> str:
    chunk = ""
    for piece in pieces:
        chunk += piece
        if len(chunk) >= CHUNK:
            break
    return chunk
