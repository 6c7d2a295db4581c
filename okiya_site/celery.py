"""The Celery app: `celery -A okiya_site worker` and `celery -A okiya_site beat`."""

from celery import Celery, signals

from okiya_site.cli import load_settings
from okiya_site.runtime import requirements
from okiya_site.runtime.search_path import put_working_folder_last

load_settings()


def make_app() -> Celery:
    app = Celery("okiya", set_as_current=False)
    put_working_folder_last()  # making an app has put it first again
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks()
    return app


app = make_app()
app.set_default()
signals.celeryd_init.connect(requirements.of_celery)
signals.beat_init.connect(requirements.of_celery)
