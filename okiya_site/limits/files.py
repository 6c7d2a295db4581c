"""Each connection takes a file descriptor, and a shell allows as few as 256."""

import sys
from contextlib import suppress

# macOS calls its hard limit infinite, and refuses what is more than its kernel's own.
WANTED = 65_536, 24_576, 10_240


def raise_limit() -> None:
    if sys.platform == "win32":  # which has no such limit to raise
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in WANTED:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return
