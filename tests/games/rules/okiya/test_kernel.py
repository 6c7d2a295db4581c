"""Loading is tested in fresh processes: what matters is what a process imports, and when."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from games.rules.okiya import kernel

ROOT = Path(__file__).parents[4]
START = """
import sys
from games.rules.okiya import solver
from games.rules.okiya.position import Position
def solve():
    assert solver.value(Position.parse("e4b97ca3815062df")) == 4
"""
WAIT = "compiled = solver.kernel.wait(); solve(); print(compiled)"


def run(script, data_dir, **env):
    env = os.environ | {"OKIYA_DATA_DIR": str(data_dir), "NUMBA_CACHE_DIR": ""} | env
    command = [sys.executable, "-c", START + script]
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.fixture
def archive(compiled_kernel, tmp_path):
    """A copy of the suite's own archive, with `tmp_path` as the data folder."""
    (tmp_path / "solver").mkdir()
    return Path(shutil.copy(kernel.archive_path(), tmp_path / "solver"))


def test_a_little_solving_imports_no_numba_and_writes_nothing(tmp_path):
    script = """
solver.solve(Position.parse("c8701536edbf492a c4 a2 b2 a4 b1 a1"))
print("numba" in sys.modules)
"""
    assert run(script, tmp_path / "data") == "False"
    assert not (tmp_path / "data").exists()


def test_more_solving_loads_the_archive_unasked_and_answers_meanwhile(archive, tmp_path):
    script = """
import threading
from games.rules.okiya import search
while threading.active_count() == 1:
    solve()
for thread in threading.enumerate()[1:]:
    thread.join()
del search.reaches
solve()
"""
    saved = archive.stat().st_ino
    run(script, tmp_path)
    assert archive.stat().st_ino == saved


def test_a_process_may_end_while_it_is_loading(archive, tmp_path):
    run('while "numba" not in sys.modules: solve()', tmp_path)


def test_a_damaged_archive_is_replaced(archive, tmp_path):
    damaged = bytearray(archive.read_bytes())
    damaged[len(damaged) // 2] ^= 0xFF
    archive.write_bytes(damaged)
    assert run(WAIT, tmp_path) == "True"
    assert archive.read_bytes() != damaged
    assert list(archive.parent.iterdir()) == [archive]


def test_an_archive_for_another_processor_is_refused_not_recompiled_in_place(archive, tmp_path):
    script = f"""
from games.rules.okiya import compiler
try:
    compiler.load({str(archive)!r})
except LookupError:
    print("refused")
"""
    assert run(script, tmp_path, NUMBA_CPU_NAME="generic") == "refused"


@pytest.mark.usefixtures("compiled_kernel")
def test_it_compiles_with_no_data_folder_to_write_to(tmp_path):
    (tmp_path / "file").touch()  # unlike permissions, this stops root too
    assert run(WAIT, tmp_path / "file" / "data") == "True"


def test_without_numba_it_answers_and_writes_nothing(tmp_path):
    assert run(f"sys.modules['numba'] = None; {WAIT}", tmp_path / "data") == "False"
    assert not (tmp_path / "data").exists()
