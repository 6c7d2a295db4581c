"""The one-process server's broker: Kombu's in-memory one, with workers that sleep until needed.

Kombu's own workers poll, which either keeps an idle site busy or keeps a bot's turn waiting.
"""

from typing import Any

from kombu.transport import memory

WAIT = 2  # seconds, which is how often Celery's loop looks whether it should stop


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Wait for a message. So a worker must have only one queue, and no remote control."""
        return self._queue_for(queue).get(timeout=WAIT)


class Transport(memory.Transport):
    Channel = Channel
