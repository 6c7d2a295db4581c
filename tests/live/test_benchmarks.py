"""The benchmarks still run. Their figures mean nothing at this size, so none is judged."""

import re
import subprocess
import sys

import pytest

from tests import servers

pytestmark = pytest.mark.slow


def bench(options, name="live"):
    command = [sys.executable, "-m", f"benchmarks.{name}", *options.split()]
    ended = subprocess.run(command, cwd=servers.PROJECT, capture_output=True, text=True)
    assert "Traceback" not in ended.stdout + ended.stderr, ended.stdout + ended.stderr
    return ended.stdout


def test_a_small_club_night_reports_every_row():
    report = bench("--only club --size 0.02 --rounds 1 --night 6")
    assert len(re.findall(r": \d+\.\d \(target ", report)) == 7, report
    assert "a viewer: 1.0 (target 1)" in report  # a lobby change is rendered once


def test_a_small_arena_is_paired_with_and_without_its_pages():
    report = bench("--only arena --entrants 4 --spell 1")
    assert len(re.findall(r"to the quiet median: \d+\.\d \(target ", report)) == 6, report
    assert report.count("did not reach a board: 0 (target 0)") == 2, report


def test_the_reviews_advice_is_measured_for_each_kind_of_player():
    report = bench("--matches 2 --pairs 1", "iki_review")
    assert len(re.findall(r"real gain: -?\d+\.\d IKI \(95%: ", report)) == 2, report
