"""`search` as machine code. No other module imports Numba, and only `kernel` imports this one.

`python -m games.rules.okiya.compiler ARCHIVE` compiles, and saves Numba's cache as one zip file.
Numba runs whatever it finds in its cache, so the zip's checksums are what keeps damage harmless.
"""

import shutil
import sys
from array import array
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType
from typing import Any, cast
from zipfile import ZipFile

import numba
import numpy
from numba.core import event
from numba.extending import intrinsic

from games.rules.okiya import search
from games.rules.okiya.bitboards import Reaches

HELPERS = "matching", "rank", "remember", "recall"


def save(archive: Path) -> None:
    """Compile, which takes seconds. Readers see the archive whole or not at all."""
    with TemporaryDirectory() as cache, TemporaryDirectory(dir=archive.parent) as beside:
        _jit(cache)
        Path(shutil.make_archive(f"{beside}/new", "zip", cache)).replace(archive)


def load(archive: Path) -> Reaches:
    """The compiled `search.reaches`. If the archive will not do, this raises: it never compiles."""
    with TemporaryDirectory() as cache, ZipFile(archive) as saved:
        saved.extractall(cache)
        with event.install_listener("numba:compile", _NoCompiling()):
            return _jit(cache)


def _jit(cache: str) -> Reaches:
    """Each function is copied into a new namespace, so that `search` itself stays plain."""
    names = vars(search) | {
        "count": _count,
        "FINISHING": numpy.array(search.FINISHING),
        "TOUCHED": numpy.array(search.TOUCHED),
    }

    def copy(name: str) -> FunctionType:
        return FunctionType(getattr(search, name).__code__, names)

    for name in HELPERS:
        names[name] = numba.njit(forceinline=True)(copy(name))
    numba.config.CACHE_DIR = cache
    reaches = names["reaches"] = numba.njit(nogil=True, cache=True)(copy("reaches"))
    reaches.compile(numba.boolean(*[numba.int64] * 5, numba.typeof(array("q"))))
    reaches.disable_compile()
    return cast(Reaches, reaches)


@intrinsic  # type: ignore[untyped-decorator]
def _count(typing_context: Any, cells: Any) -> Any:
    """`int.bit_count`, which Numba lacks, as the processor's own instruction."""
    return numba.int64(numba.int64), lambda context, builder, _, args: builder.ctpop(args[0])


class _NoCompiling(event.Listener):  # type: ignore[misc]
    def on_start(self, started: event.Event) -> None:
        raise LookupError("The archive was made for another processor or other settings.")

    def on_end(self, ended: event.Event) -> None:
        pass


if __name__ == "__main__":
    save(Path(sys.argv[1]))
