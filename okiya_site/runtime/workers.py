"""Real Celery workers and beat, on threads of the web process."""

import threading
from datetime import UTC, datetime

from celery.beat import Service
from celery.worker import WorkController, state
from django.conf import settings

from games.matches import bots
from games.matches.tasks import report_in, resend_bot_turns
from okiya_site.celery import app, make_app
from okiya_site.common import process_pool
from okiya_site.runtime.scheduler import Scheduler


class Workers:
    """A worker for each queue, so that neither mail nor a bot can hold up anything else."""

    def __init__(self) -> None:
        # The solver's queue has a worker for each child that searches.
        queues = [*settings.CELERY_TASK_QUEUES, *["solver"] * (process_pool.slow.size - 1)]
        self._threads = [self._worker(queue) for queue in queues]
        self._beat = Service(app, scheduler_cls=Scheduler)

    @staticmethod
    def _worker(queue: str) -> threading.Thread:
        worker = WorkController(
            app=make_app(),  # an app consumes one selection of queues
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool="solo",
            concurrency=1,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        return threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True)

    def start(self) -> None:
        process_pool.quick.start()
        process_pool.slow.start()
        for thread in self._threads:
            thread.start()
        threading.Thread(target=self._beat.start, name="beat", daemon=True).start()
        for queue in settings.CELERY_TASK_QUEUES:  # or /readyz would wait for beat's first round
            report_in.apply_async((queue,), queue=queue)
        # The queues are in memory, so every turn that a bot owes was lost, whenever it is due.
        whenever = datetime.max.replace(tzinfo=UTC).isoformat()
        for queue in bots.QUICK_QUEUE, bots.SLOW_QUEUE:
            resend_bot_turns.apply_async((queue, whenever), queue=queue)

    def stop(self) -> None:
        state.should_stop = 0  # type: ignore[assignment]  # the exit status that they stop with
        self._beat.stop()
        for thread in self._threads:
            thread.join(timeout=3)
        process_pool.quick.stop()
        process_pool.slow.stop()
        process_pool.pictures.stop()
