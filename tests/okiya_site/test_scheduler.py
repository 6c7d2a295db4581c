from datetime import timedelta

from celery.beat import Service

from okiya_site.celery import app


def test_celery_beat_carries_on_when_the_system_clock_is_set_back(time, monkeypatch):
    scheduler, sent = Service(app, scheduler_cls=app.conf.beat_scheduler).scheduler, []
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.name))
    scheduler.tick()
    time.passes_unserved(-timedelta(hours=1))
    for _ in range(3):
        while not (sleep := scheduler.tick()):
            pass
        assert sleep <= 1
        time.passes_unserved(timedelta(seconds=1))
    assert sent.count("games.matches.tasks.sweep_matches") == 2
