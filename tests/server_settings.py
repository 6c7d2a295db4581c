"""The site's own settings, less the work that a throw-away server does in vain.

Servers that tests start use these. Those that try a host's own way to start the site do not.
"""

from okiya_site.common import process_pool
from okiya_site.settings import *  # noqa: F403
from okiya_site.settings import CELERY_BEAT_SCHEDULE, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Only stand-ins on loopback, so that no test can post to a real push service.
PUSH_SERVICES = ["http://127.0.0.1:*", "http://localhost:*"]

# Or each server, and each test client, would first list every static file.
WHITENOISE_AUTOREFRESH = True

# A commit still outlives its process. It would be lost only if the machine stopped.
if DATABASES["default"]["ENGINE"] == "okiya_site.sqlite":
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# Nobody here waits for a level deal, and searching for them starts a child process and Numba.
CELERY_BEAT_SCHEDULE = CELERY_BEAT_SCHEDULE.copy()
del CELERY_BEAT_SCHEDULE["games.matches.tasks.refill_stock"]

# A match that a test finishes in its own process sends this server no task, so only this finds it.
_REVIEWS = "games.study.review.tasks.sweep_reviews"
CELERY_BEAT_SCHEDULE[_REVIEWS] = CELERY_BEAT_SCHEDULE[_REVIEWS] | {"schedule": 1}

# Or on a busy machine, a review or an IKI bot would give way to every other test.
process_pool.slow.niceness = 0
