import pytest
from django.db import connection


@pytest.fixture
def on_sqlite(transactional_db):
    """For tests in which the test database plays a host's own."""
    if connection.vendor != "sqlite":
        pytest.skip("the test database is not SQLite")
