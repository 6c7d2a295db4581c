from datetime import timedelta

from games.matches.tasks import report_in


def test_readiness_names_the_part_that_has_gone_quiet(client, time, settings):
    for queue in settings.CELERY_TASK_QUEUES:
        report_in(queue)
    assert client.get("/readyz").status_code == 200

    time.passes_unserved(timedelta(seconds=61))
    for queue in "bots", "mail":
        report_in(queue)
    response = client.get("/readyz")
    assert response.status_code == 503
    assert response.text.splitlines() == [
        "database: ok",
        "worker bots: ok",
        "sweep: failed",
        "worker mail: ok",
        "worker solver: failed",
    ]
    assert client.get("/healthz").status_code == 200
