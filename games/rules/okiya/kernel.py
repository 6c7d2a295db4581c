"""Which form of the search runs: plain at first, and compiled as soon as that is ready.

Nobody waits for the change. Once a process has searched enough to gain by it, a thread loads the
machine code from the cache, after a child process has compiled it if need be. Whatever goes wrong,
the plain form carries on, with the same answers.
"""

import atexit
import hashlib
import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from games.rules.okiya.bitboards import Memory, Reaches

WORTH_LOADING = 0.2  # seconds of plain searching; a process that needs less never imports Numba
LONGEST_COMPILE = 600  # seconds
SOURCES = "bitboards.py", "compiler.py", "garden.py", "search.py"

logger = logging.getLogger(__name__)


class Kernel:
    def __init__(self) -> None:
        self._compiled: Reaches | None = None
        self._plain_seconds = 0.0
        self._started = threading.Lock()  # taken once, and never released
        self._settled = threading.Event()
        self._in_numba = threading.Lock()

    def reaches(
        self, mine: int, theirs: int, choices: int, target: int, last_tile: int, memory: Memory
    ) -> bool:
        """`search.reaches`, for any unfinished game. `choices` is all the legal moves."""
        from games.rules.okiya import search  # its tables take too long for start-up

        if choices & search.FINISHING[mine]:
            return 16 - search.count(mine | theirs) >= target
        choices &= ~search.matching(search.FINISHING[theirs] & ~mine, memory)
        if self._compiled:
            return self._compiled(mine, theirs, choices, target, last_tile, memory)

        start = time.thread_time()
        answer = search.reaches(mine, theirs, choices, target, last_tile, memory)
        self._plain_seconds += time.thread_time() - start
        if self._plain_seconds > WORTH_LOADING:
            self._start()
        return answer

    def wait(self) -> bool:
        """For bulk work: wait for the compiled form, and say whether it is to be had."""
        self._start()
        self._settled.wait()
        return self._compiled is not None

    def _start(self) -> None:
        if self._started.acquire(blocking=False):
            # Python can crash if it exits while a thread is inside LLVM.
            atexit.register(self._in_numba.acquire)
            threading.Thread(target=self._settle, name="solver-loader", daemon=True).start()

    def _settle(self) -> None:
        try:
            if find_spec("numba") and os.environ.get("NUMBA_DISABLE_JIT", "0") == "0":
                self._compiled = self._fetch()
        except Exception as error:
            if threading.main_thread().is_alive():  # exiting may well cut it short
                logger.warning("Okiya's solver runs uncompiled, and so more slowly: %s", error)
        finally:
            self._settled.set()

    def _fetch(self) -> Reaches:
        with suppress(Exception):  # a damaged archive can fail in any way
            if (archive := archive_path()).exists():
                return self._load(archive)
        with suppress(OSError, RuntimeError, subprocess.CalledProcessError):
            archive = archive_path()
            _make_writable(archive.parent)
            _compile(archive)
            return self._load(archive)
        with TemporaryDirectory() as folder:  # nowhere to keep it
            _compile(archive := Path(folder, "kernel.zip"))
            return self._load(archive)

    def _load(self, archive: Path) -> Reaches:
        with self._in_numba:
            from games.rules.okiya import compiler

            return compiler.load(archive)


class PlainKernel(Kernel):
    """One that is never compiled, to compare with."""

    def _start(self) -> None:
        self._settled.set()


def archive_path() -> Path:
    """Named after what it is made from, so that an upgrade never loads older code."""
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here!a} {sys.version} {version('numba')}".encode())
    for name in SOURCES:
        digest.update((here / name).read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("OKIYA_DATA_DIR") or "~/.okiya"
    return Path(root).expanduser().absolute() / "solver" / f"{digest.hexdigest()[:16]}.zip"


def _make_writable(folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may come to hold secrets
    folder.mkdir(exist_ok=True)
    TemporaryFile(dir=folder).close()


def _compile(archive: Path) -> None:
    """In a child, since compiling holds the interpreter lock for seconds.

    The child finishes even if this process ends first, so the next one finds the archive.
    """
    path = [str(Path(__file__).parents[3]), *sys.path]  # Celery takes the project off the path
    subprocess.run(
        [sys.executable, "-P", "-m", "games.rules.okiya.compiler", archive],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # out of reach of Ctrl+C
        timeout=LONGEST_COMPILE,
        check=True,
    )
