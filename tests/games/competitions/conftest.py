import pytest


@pytest.fixture(autouse=True)
def _no_rests(monkeypatch):
    """No move is waiting for the time that long jobs leave between their steps."""
    monkeypatch.setattr("okiya_site.common.pacing.REST", 0)


@pytest.fixture(autouse=True)
def _no_swallowed_errors(caplog):
    """The sweep logs an error and goes on, which a test must not."""
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]
