import os
import signal
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django

from benchmarks.soak import sites


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.soak")
    parser.add_argument("form", choices=sites.FORMS)
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--kills", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=30, help="fail if it takes longer")
    parser.add_argument("--short", action="store_true", help="no long matches, and quick restarts")
    parser.add_argument("--logs", action="store_true", help="print the servers' logs at the end")
    options = parser.parse_args()
    if min(options.matches, options.kills, options.minutes) <= 0:
        parser.error("--matches, --kills and --minutes must be above 0")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers end too

    # Nothing from the shell may lead this to a real site's data.
    for name in list(os.environ):
        if name.startswith(("OKIYA_", "PG")) or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            del os.environ[name]
    os.environ["DJANGO_SETTINGS_MODULE"] = "okiya_site.settings"
    with ExitStack() as stack:
        os.environ["OKIYA_DATA_DIR"] = stack.enter_context(TemporaryDirectory(prefix="okiya-soak-"))
        site = sites.FORMS[options.form](stack)
        if options.logs:
            stack.callback(site.print_logs)
        django.setup()
        from benchmarks.soak.run import run  # it needs the settings

        faults = run(site, options)
    print(*faults or ["No fault."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
