import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE

import pytest

from okiya_site.management.commands.solve import BATCH, read_lines

ROOT = Path(__file__).parents[2]
SOLVE = [sys.executable, "-m", "okiya_site", "solve"]
PATIENCE = 60  # seconds; only a hung command waits this long

DEAL = "e4b97ca3815062df"
WON = "c8701536edbf492a c4 a2 b2 a4 b1 a1 b3 a3"
FULL = "79825ef1063cdab4 a3 d4 c1 d3 a4 a2 b3 a1 c4 b1 d2 d1 c3 c2 b2 b4"
WON_REPLY = {"position": WON, "result": "second", "tiles_left": 8, "best": None}


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("OKIYA_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    return tmp_path / "data"


def solve(given, *options):
    done = subprocess.run(
        [*SOLVE, *options], input=given, capture_output=True, cwd=ROOT, timeout=PATIENCE
    )
    assert done.stderr == b""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def start():
    return subprocess.Popen(SOLVE, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT, bufsize=0)


def test_each_position_gets_a_verdict_and_nothing_is_stored(data_dir):
    assert solve(f"{DEAL}\n{WON}\n{FULL}\n".encode()) == (
        0,
        [
            {"position": DEAL, "result": "first", "tiles_left": 3, "best": "d2"},
            WON_REPLY,
            {"position": FULL, "result": "draw", "tiles_left": 0, "best": None},
        ],
    )
    assert not data_dir.exists()


def test_a_batch_gets_the_same_answers():
    reply = {"position": DEAL, "result": "first", "tiles_left": 3, "best": "d2"}
    assert solve(f"{DEAL}\n".encode() * BATCH) == (0, [reply] * BATCH)


def test_a_full_board_can_block():
    _, [reply] = solve(FULL.encode(), "--full-board", "blocked")
    assert reply["result"] == "second"


def test_bad_lines_get_errors_and_the_rest_still_run():
    lines = [f"{DEAL} b2".encode(), b"caf\xe9", b"x" * 5_000_000, WON.encode()]
    status, [illegal, undecodable, too_long, good] = solve(b"\n".join(lines))
    assert status == 1
    assert illegal == {
        "position": f"{DEAL} b2",
        "error": "The first tile must come from the border, and b2 is inside.",
    }
    assert undecodable["error"] == "The line is not readable text. Save the file as UTF-8."
    assert too_long == {
        "position": "x" * 80 + "...",
        "error": "The line is longer than 1000 characters.",
    }
    assert good == WON_REPLY


def test_a_file_from_powershell_is_read_in_any_case_and_spacing():
    text = "\r\n  " + WON.upper().replace(" ", " \t\xa0\u3000") + " \r\n\r\n"
    assert solve(text.encode("utf-16")) == (0, [WON_REPLY])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("bom", ["", "\ufeff"], ids=["bare", "bom"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def test_lines_are_the_same_however_they_are_saved_and_split(encoding, bom, end):
    saved = (bom + end.join([DEAL, "", " \t", "café", WON])).encode(encoding)
    byte_by_byte = [bytes([byte]) for byte in saved]
    for chunks in [saved], byte_by_byte:
        assert list(read_lines(iter(chunks))) == [DEAL, "café", WON]


def test_an_over_long_line_is_given_up_before_it_ends():
    chunks = iter([b"x" * 600] * 10)
    assert next(read_lines(chunks)) == "x" * 1200
    assert len(list(chunks)) == 8


def test_each_line_is_answered_before_the_next_arrives():
    with start() as process, ThreadPoolExecutor(1) as reader:
        try:
            for end in "\r", "\n":
                process.stdin.write((WON + end).encode())
                assert (
                    json.loads(reader.submit(process.stdout.readline).result(PATIENCE)) == WON_REPLY
                )
        finally:
            process.stdin.close()


def test_a_closed_pipe_ends_it_quietly():
    with start() as process:
        process.stdout.close()
        process.stdin.write(f"{WON}\n".encode())
        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == b""
