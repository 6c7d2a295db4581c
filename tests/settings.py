"""The site's own settings, on throw-away data. Nothing from the developer's shell is used."""

import atexit
import gc
import os
import shutil
import tempfile
from pathlib import Path

from okiya_site.cli import GC_THRESHOLDS
from tests import servers

gc.set_threshold(*GC_THRESHOLDS)

for _name in list(os.environ):
    if _name.startswith("OKIYA_") or _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[_name]
os.environ["OKIYA_DATA_DIR"] = tempfile.mkdtemp(prefix="okiya-test-")
atexit.register(shutil.rmtree, os.environ["OKIYA_DATA_DIR"], ignore_errors=True)
# Every test process and server shares one compiled solver, from run to run.
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / ".pytest_cache")

if os.environ.get("TEST_DATABASE") == "postgresql":
    _postgres = servers.Postgres().start()
    atexit.register(_postgres.remove)
    os.environ["DATABASE_URL"] = _postgres.url

from okiya_site import settings as _real  # noqa: E402
from tests.server_settings import *  # noqa: E402, F403

CELERY_BEAT_SCHEDULE = _real.CELERY_BEAT_SCHEDULE  # tests run every task that it names

# The test database is the configured one, so that a server started by a test shares it.
DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}  # noqa: F405
