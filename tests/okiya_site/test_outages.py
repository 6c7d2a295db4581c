"""A database that fails under a page, when the heartbeat has not noticed anything."""

from unittest import mock

import pytest
from django.db import OperationalError
from django.urls import reverse

from tests import factories


@pytest.mark.parametrize(
    "failing", ["accounts.submissions._claim", "games.matches.consumers.perform"]
)
def test_a_form_is_told_to_try_again_whether_a_middleware_or_its_view_fails(
    maple, iris, as_, failing
):
    match, client = factories.match(maple, iris), as_(maple)
    client.raise_request_exception = False
    with mock.patch(failing, side_effect=OperationalError("database is locked")):
        response = client.post(reverse("match_act", args=[match.pk]), {"form_id": "1"})
    assert response.status_code == 503
    assert "could not save that" in response.text
    assert "No clock is running" not in response.text
    assert f'href="{match.get_absolute_url()}"' in response.text
