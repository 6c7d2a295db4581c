import time
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def giving_way() -> Iterator[None]:
    """Rest after the block for as long as it has worked. Hold no lock round it.

    This is for each step of a long job in a web process. Without the rests, that job would keep
    the interpreter lock, and SQLite's turn to write, from the thread that plays moves.
    """
    began = time.thread_time()
    yield
    time.sleep(time.thread_time() - began)
