"""Celery's beat, asleep between tasks, and carrying on when the system clock is set back."""

from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    """Celery's own would send nothing until the clock had come back to its last run."""

    max_interval = 1  # seconds, so that it is never asleep for the length of a step

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early for each task, and spins until it is due."""
        return n

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = self.app.now()
        if ahead := [each for each in self.schedule.values() if (each.last_run_at or now) > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)
