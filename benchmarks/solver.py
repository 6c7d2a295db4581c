"""Time the solver on fresh deals, compiled and uncompiled: `python -m benchmarks.solver`.

Times are processor time. The contestants take turns, so a busy machine slows them alike.
Exits with status 1 if the two forms disagree, or if Numba is missing.
"""

import argparse
import resource
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from random import Random
from statistics import median

from games.rules.okiya import solver
from games.rules.okiya.kernel import Kernel, PlainKernel
from games.rules.okiya.position import Deal, Position, deal_text, shuffled_deal

PLAIN_SHARE = 20  # the uncompiled form gets one deal in so many


def time_kernel(kernel: Kernel, deals: list[Deal]) -> tuple[float, list[int]]:
    """Seconds a deal for `solver.value`, with all the Python around the search, and the values."""
    solver.kernel = kernel
    start = time.process_time()
    values = [solver.value(Position(deal)) for deal in deals]
    return (time.process_time() - start) / len(deals), values


def time_program(command: list[str], deals: list[Deal]) -> float:
    """Seconds a deal, less what the program takes to start and find no input."""

    def run(text: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, input=text, text=True, capture_output=True, check=bool(text))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return (run("".join(f"{deal_text(deal)}\n" for deal in deals)) - run("")) / len(deals)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="in each round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--against", metavar="PROGRAM", type=shlex.split, help="it reads one deal a line on stdin"
    )
    options = parser.parse_args()
    if min(options.deals, options.rounds) < 1:
        parser.error("--deals and --rounds must be at least 1")

    compiled, chance = Kernel(), Random(options.seed)
    if not compiled.wait():
        sys.exit("The solver cannot be compiled here.")

    times = defaultdict(list)
    for _ in range(options.rounds):
        deals = [shuffled_deal(chance) for _ in range(options.deals)]
        seconds, values = time_kernel(compiled, deals)
        times["compiled"].append((seconds, 1.0))
        if options.against:
            try:
                theirs = time_program(options.against, deals)
            except (OSError, subprocess.CalledProcessError) as error:
                sys.exit(f"Cannot time the other program: {error}")
            times["other program"].append((theirs, theirs / seconds))
        few = deals[::PLAIN_SHARE]
        plain, plain_values = time_kernel(PlainKernel(), few)
        times["uncompiled"].append((plain, plain / time_kernel(compiled, few)[0]))
        if plain_values != values[::PLAIN_SHARE]:
            sys.exit("The compiled and uncompiled forms disagree.")

    print(f"Median of {options.rounds} rounds, and time as a multiple of the compiled form's")
    for name, rounds in times.items():
        each, ratios = zip(*rounds, strict=True)
        spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"  {name:<14}{median(each) * 1000:7.3f} ms a deal{median(ratios):7.2f}  {spread}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
