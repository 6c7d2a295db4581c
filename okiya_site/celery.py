"""The Celery app: `celery -A okiya_site worker` and `celery -A okiya_site beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okiya_site.settings")


def make_app() -> Celery:
    app = Celery("okiya", set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks()
    return app


app = make_app()
app.set_default()
