"""A short run of the soak in docs/reliability.md."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests import servers


@pytest.mark.parametrize(("form", "kills"), [("embedded", 2), ("scaled", 9)])
@pytest.mark.slow
def test_nothing_is_lost_when_every_part_is_killed(form, kills):
    if form == "scaled":
        servers.program("redis-server", "valkey-server")
        servers.program("postgres", also=Path("/usr/lib/postgresql").glob("*/bin"))
    options = f"{form} --matches 10 --kills {kills} --short --minutes 6 --logs".split()
    soak = subprocess.run(
        [sys.executable, "-m", "benchmarks.soak", *options],
        cwd=servers.PROJECT,
        stdout=subprocess.PIPE,
        text=True,
    )
    print(soak.stdout)  # shown if the test fails
    assert soak.returncode == 0
    assert f"Kills: {kills} " in soak.stdout
    assert re.search(r"Acknowledged moves: \d+ \(API \d+, socket \d+\)", soak.stdout)
    assert sorted(re.findall(r"(\S+), season (\d): finished", soak.stdout)) == [
        ("iki-league", "1"),
        ("okiya-arena", "1"),
        ("okiya-league", "1"),
        ("okiya-league", "2"),
    ]
