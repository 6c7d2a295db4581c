"""Every route, as every role. The tables are in pages.py, api.py and admin.py."""

import re
from dataclasses import replace

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import get_resolver, resolve

from games.api.v1 import api
from games.moderation.admin import club
from tests.okiya_site.access.admin import ADMIN
from tests.okiya_site.access.api import API
from tests.okiya_site.access.pages import ACCOUNTS, PAGES
from tests.okiya_site.access.rows import DONE, SHOWN, row
from tests.okiya_site.access.scene import ROLES
from tests.okiya_site.access.trying import request

TABLE = [*PAGES, *ACCOUNTS, *API, *ADMIN]


@pytest.fixture(scope="module")
def client():
    """One for all, since each new client would load the middleware again."""
    return Client()


@pytest.mark.parametrize("row", TABLE, ids=str)
def test_each_role_gets_its_due_and_no_more(client, scene, row):
    outcomes = {}
    for role in ROLES:
        outcomes[role], text = request(client, scene, row, role)
        may_see = row.staff_see if row.expected[role] in (SHOWN, DONE) else set()
        assert scene.secrets_in(text, kept_from=role) <= may_see, role
    assert outcomes == row.expected


@pytest.mark.parametrize(
    ("role", "address", "kinds"),
    [
        ("mover", "/matches/{match}/", {"chat", "note"}),
        ("mover", "/accounts/two-factor/recovery-codes/download/", {"recovery code"}),
        ("moderator", "/admin/accounts/user/{mover}/change/", {"e-mail", "warning"}),
        ("moderator", "/admin/moderation/report/{report}/change/", {"report", "chat"}),
        ("moderator", "/admin/accounts/invitation/{invitation}/change/", {"invitation"}),
    ],
)
def test_a_leak_would_be_noticed(client, scene, role, address, kinds):
    _, text = request(client, scene, row(f"GET {address}", all=SHOWN), role)
    assert scene.secrets_in(text) >= kinds


def test_a_number_that_no_row_can_have_is_no_server_error(scene):
    client = Client(raise_request_exception=False)

    def outcome(row):
        huge = replace(row, address=re.sub("{.*?}", "9" * 30, row.address))
        return request(client, scene, huge, "superuser" if row in ADMIN else "mover")[0]

    assert [str(row) for row in TABLE if "{" in row.address and outcome(row) == 500] == []


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def tried(scene, rows):
    return [(row.verb, row.filled(scene)[0].partition("?")[0]) for row in rows]


def test_the_table_has_every_route(scene):
    reached = {resolve(path).route.removeprefix("^") for _, path in tried(scene, TABLE)}
    assert reached == set(routes(get_resolver().url_patterns))


def test_the_table_has_every_call(scene):
    calls = [f"{verb} {path}" for verb, path in tried(scene, API)]
    for path, verbs in api.get_openapi_schema()["paths"].items():
        for verb in verbs:
            pattern = f"{verb.upper()} {re.sub('{.*?}', '[^/]+', path)}"
            assert any(re.fullmatch(pattern, call) for call in calls), pattern


def test_the_table_has_every_admin_action_and_measure_of_the_club(scene):
    """A model's measures are routes of their own."""
    actions = {
        (f"/admin/{model._meta.app_label}/{model._meta.model_name}/", name)
        for model, model_admin in admin.site._registry.items()
        for _, name, _ in model_admin._get_base_actions()
    }
    assert {(row.address, row.data["action"]) for row in ADMIN if "action" in row.data} == actions
    measures = {row.address.split("/")[3] for row in ADMIN if "/club/" in row.address}
    assert measures == {measure.slug for measure in club.MEASURES}
