# mypy: allow-untyped-calls
"""The CPU of a one-process server that nobody visits, beside that of another checkout's."""

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.live.report import report
from benchmarks.live.site import environment
from tests import servers

WARM_UP = 12  # seconds, in which every frequent task has run once
# A new site is not idle until its stocks are full.
FILL_STOCKS = """
from django.core.management import call_command
from games.matches.tasks import refill_stock
call_command("migrate", verbosity=0)
for _ in range(10):
    refill_stock()
"""


def measure(before: Path | None, seconds: float) -> bool:
    """Both servers run at the same time, on this interpreter and its libraries."""
    with ExitStack() as stack:
        webs = [_serve(stack, folder) for folder in (servers.PROJECT, before) if folder]
        time.sleep(WARM_UP)
        start = [_cpu(web) for web in webs]
        time.sleep(seconds)
        ours, *theirs = [(_cpu(web) - cpu) / seconds for web, cpu in zip(webs, start, strict=True)]
    if not theirs:
        print(f"CPU of an idle site: {ours:.1%} of a core")
        return True
    what = f"CPU of an idle site ({ours:.1%} of a core) to that of {before} ({theirs[0]:.1%})"
    return report(what, ours / theirs[0], 0.33, digits=2)


def _serve(stack: ExitStack, checkout: Path) -> servers.Web:
    data = stack.enter_context(tempfile.TemporaryDirectory(prefix="okiya-bench-"))
    env = environment(data) | {"PYTHONPATH": str(checkout)}
    web: servers.Web = servers.embedded(env=env, cwd=checkout)
    fill = [web.command[0], "-m", "okiya_site", "shell", "-v0", "-c", FILL_STOCKS]
    subprocess.run(fill, env=web.env, cwd=checkout, check=True, capture_output=True)
    stack.enter_context(web)
    return web


def _cpu(web: servers.Web) -> float:
    assert web.process
    fields = Path(f"/proc/{web.process.pid}/stat").read_text().rpartition(")")[2].split()
    user, system = fields[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
