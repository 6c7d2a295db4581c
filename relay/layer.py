import math
import time

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer, for sockets that stay open and are many."""

    _cleaned_at = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.group_expiry = math.inf  # type: ignore[assignment]  # consumers leave by themselves

    def _clean_expired(self) -> None:
        # The stock layer walks every channel on every send.
        if time.monotonic() - self._cleaned_at > 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
