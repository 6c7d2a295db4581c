from tests.accounts.test_outbox import server
from tests.games.moderation.conftest import admin, boss, moderator, take, warden

__all__ = ["admin", "boss", "moderator", "server", "take", "warden"]
