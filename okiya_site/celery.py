"""The Celery app: `celery -A okiya_site worker` and `celery -A okiya_site beat`."""

from typing import Any

from celery import Celery, signals

from okiya_site.cli import load_settings
from okiya_site.common import process_pool
from okiya_site.runtime import requirements
from okiya_site.runtime.search_path import put_working_folder_last

load_settings()


def make_app() -> Celery:
    app = Celery("okiya", set_as_current=False)
    put_working_folder_last()  # making an app has put it first again
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks()
    return app


def give_way_if_slow(instance: Any, **signal: Any) -> None:
    """A worker of the scaled form that has only slow work runs at a low priority."""
    if instance.app.amqp.queues.consume_from.keys() <= {"mail", "solver"}:
        process_pool.lower_priority()


app = make_app()
app.set_default()
signals.celeryd_init.connect(requirements.of_celery)
signals.celeryd_after_setup.connect(give_way_if_slow)
signals.beat_init.connect(requirements.of_celery)
