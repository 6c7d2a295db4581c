"""The site's own settings, on throw-away data. Nothing from the developer's shell is used."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="okiya-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
for _name in list(os.environ):
    if _name.startswith("OKIYA_") or _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[_name]
os.environ["OKIYA_DATA_DIR"] = _data_dir

from okiya_site.settings import *  # noqa: E402, F403

# A file, as in production: threads cannot share SQLite's in-memory test database fairly.
DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
