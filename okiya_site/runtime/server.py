"""The whole site in one process."""

import asyncio
import logging
from importlib.metadata import version

from daphne.server import Server
from twisted.internet.defer import Deferred

from okiya_site.common import links
from okiya_site.data import backups
from okiya_site.runtime import address
from okiya_site.runtime.pulse import pulse
from okiya_site.runtime.workers import Workers

logger = logging.getLogger(__name__)


class EmbeddedServer(Server):  # type: ignore[misc]
    def run(self) -> None:
        self.workers = Workers()
        self.workers.start()
        backups.start_daily()
        super().run()
        logger.info("Stopped")

    def listen_success(self, port: object) -> None:
        super().listen_success(port)
        links.served_at(address.for_others(*self.listening_addresses[-1]))
        logger.info("Okiya %s started on %s:%d", version("okiya"), *self.listening_addresses[-1])

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne's hook before its loop stops."""
        logger.info("Stopping")
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        pulse.stop()
        # Daphne's own version trips over idle connections, which have no application.
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.to_thread(self.workers.stop)
