"""The site's own settings, on throw-away data. Nothing from the developer's shell is used."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests import servers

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

from okiya_site.settings import *  # noqa: E402, F403

# The test database is the configured one, so that a server started by a test shares it.
DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
