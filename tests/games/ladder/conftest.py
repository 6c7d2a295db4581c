from tests.games.api.conftest import api

__all__ = ["api"]
