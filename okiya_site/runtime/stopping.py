"""A web process that has stopped serving must stop beating, and must end.

A request that is cancelled halfway can leave its thread waiting on the loop for ever, and Python
waits for that thread. Meanwhile the heartbeat would run the clocks of a site that serves nobody.
"""

import os
import sys
import threading

from okiya_site.runtime.pulse import pulse

TO_WIND_DOWN, TO_EXIT = 10, 2  # seconds


def follow_server() -> None:
    # Not imported, which would install a reactor where no server has.
    if reactor := sys.modules.get("twisted.internet.reactor"):
        reactor.addSystemEventTrigger("before", "shutdown", _end_within, TO_WIND_DOWN)
        reactor.addSystemEventTrigger("before", "shutdown", pulse.stop)
        reactor.addSystemEventTrigger("after", "shutdown", _end_within, TO_EXIT)


def _end_within(seconds: int) -> None:
    """Nothing is lost by it: whatever has been acknowledged is in the database."""
    ending = threading.Timer(seconds, os._exit, [0])
    ending.daemon = True
    ending.start()
