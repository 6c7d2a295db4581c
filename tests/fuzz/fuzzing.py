"""What the fuzzers share. `FUZZ_EXAMPLES=5000` makes them search for longer."""

import os
import tracemalloc
from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

seeded = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "100")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
KB, MB = 1024, 1024 * 1024
# Digits that `int` takes or chokes on, letters that grow when folded, and format strings.
ODD = [*"\0\t\r\n \"'\\%²٣İß\ufdfa\u202e\ufeff\u0301\ud800", "%(x)s", "{0}", "9" * 30, "-1"]


def mixtures(*pieces, most=12):
    """Text made of a parser's own words, odd characters and anything else."""
    piece = st.sampled_from(pieces) | st.sampled_from(ODD) | st.text(max_size=3)
    return st.builds(str.join, st.sampled_from(["", " "]), st.lists(piece, max_size=most))


def peak_bytes(read, given, refusal):
    tracemalloc.start()
    try:
        with suppress(refusal):
            read(given)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def never(*args, **kwargs):
    raise AssertionError("This should have been refused unread.")
