"""Where a search runs: in its worker, unless that is a thread of the web process.

There, plain Python holding the interpreter lock would slow every socket, so the worker hands the
search to a child process. That child imports this module, which therefore stays free of Django.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

Found = TypeVar("Found")
NICENESS = 10  # slow work then gets a tenth of a core that the site wants too


class Pool:
    """Child processes. One starts when it is first needed, and another only if searches overlap."""

    def __init__(self, size: int, *, niceness: int, starts_itself: bool = False) -> None:
        self.size, self.niceness, self.starts_itself = size, niceness, starts_itself
        self._children: ProcessPoolExecutor | None = None

    def run(self, search: Callable[..., Found], *args: object) -> Found:
        """Wait for `search(*args)`. Until the pool is started, it runs in the caller's thread.

        The function and its arguments are pickled, and must be importable without Django.
        """
        if self.starts_itself and not self._children:
            self.start()
        if not (children := self._children):
            return search(*args)
        try:
            return children.submit(search, *args).result()
        except BrokenExecutor:
            if self._children is children:  # and not replaced by another thread already
                self.start()  # for the sweep's next try
            raise

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._children = ProcessPoolExecutor(self.size, context, _begin, (self.niceness,))

    def stop(self) -> None:
        if self._children:
            self._children.shutdown(cancel_futures=True)
            self._children = None


quick = Pool(1, niceness=0)  # for bots that reply in milliseconds, and nothing else
slow = Pool(2, niceness=NICENESS)
# For previews of links, in any web process: their renderer keeps the interpreter lock as it draws.
pictures = Pool(1, niceness=NICENESS, starts_itself=True)


def lower_priority(niceness: int = NICENESS) -> None:
    """Let this process, and those that it starts, give way to the site. It cannot be undone."""
    if hasattr(os, "nice"):  # Windows has none
        os.nice(niceness)


def _begin(niceness: int) -> None:
    """Leave Ctrl+C to the parent, and never outlive it, even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    lower_priority(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
