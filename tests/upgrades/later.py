"""`python -m tests.upgrades.later SECONDS ARGUMENTS` is `okiya` with its clock moved by SECONDS.

A recorded session, link or deadline has a date, so the tests go back to the day after it.
"""

import sys
from datetime import timedelta

import time_machine

from okiya_site.cli import main
from okiya_site.common import process_pool

if __name__ == "__main__":
    process_pool.slow.niceness = 0  # or the bots would give way to every other test
    with time_machine.travel(timedelta(seconds=float(sys.argv.pop(1)))):
        main()
