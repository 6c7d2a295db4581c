from datetime import timedelta
from unittest import mock

from psycopg import OperationalError
from psycopg_pool import ConnectionPool, PoolTimeout

from games.matches import outages
from games.matches.tasks import report_in
from okiya_site import health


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


def test_a_dead_connection_in_the_pool_does_not_pass_for_the_database(client, db):
    pool = mock.create_autospec(ConnectionPool, instance=True)
    pool.getconn.side_effect = ["dead", PoolTimeout()]
    pool.check_connection.side_effect = OperationalError
    with mock.patch.object(health, "connection", mock.Mock(pool=pool, connection=None)):
        assert client.get("/healthz").status_code == 503
    pool.putconn.assert_called_once_with("dead")
    pool.getconn.assert_called_with(timeout=health.PATIENCE)


def test_a_worker_that_dies_as_the_system_clock_is_set_back_is_missed(client, time, settings):
    for queue in settings.CELERY_TASK_QUEUES:
        report_in(queue)
    time.passes_unserved(-timedelta(hours=1))
    outages.beat()
    assert client.get("/readyz").status_code == 200
    time.passes_unserved(timedelta(seconds=61))
    assert "sweep: failed" in client.get("/readyz").text
