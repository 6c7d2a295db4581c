import pytest
from django.test import Client

from games.api import tokens


class Caller:
    def __init__(self, player):
        self.secret = tokens.create(player=player, label="Test")
        self.headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def get(self, path, status=200):
        return self._read(self.client.get(f"/api/v1{path}"), status)

    def post(self, path, body="", status=200):
        return self._read(self.client.post(f"/api/v1{path}", body, "application/json"), status)

    def move(self, match, move=None, status=200):
        body = {"version": match["version"], "move": move or match["legal_moves"][0]}
        return self.post(f"/matches/{match['id']}/moves", body, status)

    def challenge(self, *opponents, status=201, **changes):
        clock = {"seconds": 180, "increment": 2}
        body = {"game": "okiya", "opponents": opponents, "rated": True, "clock": clock}
        return self.post("/challenges", body | changes, status)

    def _read(self, response, status):
        assert response.status_code == status, response.content
        if status >= 400:
            assert isinstance(response.json()["detail"], str)
        return response.json()


@pytest.fixture
def api():
    """`api(player)` calls the API with a new token of theirs, and checks each reply's status."""
    return Caller
