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
from random import SystemRandom
from typing import Any, TypeVar

from games.rules.game import Bot, Game, Json

Found = TypeVar("Found")
_child: ProcessPoolExecutor | None = None


def think(game: Game[Any], bot: Bot, seen: Json) -> list[str]:
    return run(_think, game, bot, seen)


def prepare(game: Game[Any], kind: str) -> str:
    return run(_prepare, game, kind)


def run(search: Callable[..., Found], *args: object) -> Found:
    """`search` must be importable without Django."""
    if not _child:
        return search(*args)
    try:
        return _child.submit(search, *args).result()
    except BrokenExecutor:
        move_out_of_process()  # for the sweep's next try
        raise


def move_out_of_process() -> None:
    """A child starts when it is first needed, and a second only if two searches overlap."""
    global _child
    _child = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _follow_parent)


def stop() -> None:
    if _child:
        _child.shutdown(cancel_futures=True)


def _think(game: Game[Any], bot: Bot, seen: Json) -> list[str]:
    return game.bot_turn(bot, game.load(seen), SystemRandom())


def _prepare(game: Game[Any], kind: str) -> str:
    return game.prepare(kind, SystemRandom())


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and never outlive it, even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
