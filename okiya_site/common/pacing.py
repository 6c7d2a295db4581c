import time
from collections.abc import Iterator
from contextlib import contextmanager

REST = 3  # times as long as the work


@contextmanager
def giving_way() -> Iterator[None]:
    """Rest after the block, so that it takes only a share of the time. Hold no lock round it.

    This is for each step of a long job in a web process. Without the rests, that job would keep
    the interpreter lock, and SQLite's turn to write, from the thread that plays moves.
    """
    began = time.thread_time()
    yield
    time.sleep((time.thread_time() - began) * REST)
