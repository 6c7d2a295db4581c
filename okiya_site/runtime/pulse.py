"""The thread on which each web process writes the heartbeat."""

import logging
import threading

from django.db import connection

from games.matches import heartbeat

logger = logging.getLogger(__name__)


class Pulse(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="pulse", daemon=True)
        self._stopping = threading.Event()

    def run(self) -> None:
        # Even a restart too quick to count as an outage has cost players their sockets.
        outage = heartbeat.INTERVAL * 1.5
        failing = False
        while not self._stopping.is_set():
            try:
                heartbeat.beat(outage)
                if failing:
                    logger.info("The database answers again")
                outage, failing = heartbeat.OUTAGE, False
            except Exception as error:
                if not failing:
                    logger.warning("Cannot write the heartbeat: %s", error)
                failing = True
                connection.close()
            self._stopping.wait(heartbeat.INTERVAL.total_seconds())
        connection.close()

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join(timeout=5)


pulse = Pulse()
