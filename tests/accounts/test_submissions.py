"""A form that is sent twice acts once."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client

from accounts import submissions
from accounts.models import Submission, User
from games.matches.models import Match
from tests import factories
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db


def form_id(page):
    return re.search(r'name="form_id" value="([^"]+)"', page.text)[1]


def bot_match(client):
    return {"form_id": form_id(client.get("/play/")), "against": "bot"}


def test_a_repeat_leads_where_the_first_post_did(as_, maple):
    client = as_(maple)
    form = bot_match(client)
    first, second = client.post("/play/", form), client.post("/play/", form)
    assert first.url == second.url == Match.objects.get().get_absolute_url()


@pytest.mark.django_db(transaction=True)
def test_posts_at_the_same_moment_act_once(as_, maple):
    form = bot_match(as_(maple))

    def post(client):
        try:
            return client.post("/play/", form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        places = set(pool.map(post, [as_(maple) for _ in range(4)]))
    assert places == {Match.objects.get().get_absolute_url()}


def test_a_fresh_page_other_values_or_no_id_each_act(as_, maple):
    client = as_(maple)
    form = bot_match(client)
    for fields in form, bot_match(client), form | {"minutes": 10}, *[{"against": "bot"}] * 2:
        client.post("/play/", fields)
    assert Match.objects.count() == 5


def test_a_repeat_weeks_later_says_so_and_keeps_no_address(as_, maple, time):
    client = as_(maple)
    client.post("/play/", form := bot_match(client))
    time.passes(timedelta(days=29))
    submissions.forget_old()
    assert list(Submission.objects.values_list("location", "cookies")) == [("/", None)]
    assert "already sent that form" in client.post("/play/", form, follow=True).text
    assert Match.objects.count() == 1
    time.passes(timedelta(days=2))
    submissions.forget_old()
    assert not Submission.objects.exists()


def test_a_double_click_on_sign_up_ends_logged_in(client, time):
    form = {"form_id": form_id(client.get("/accounts/signup/")), "username": "maple"}
    form |= {"password1": PASSWORD, "password2": PASSWORD}
    before = deepcopy(client.cookies)
    client.post("/accounts/signup/", form)
    client.cookies = before  # the browser throws the first answer away
    assert "Welcome, maple" in client.post("/accounts/signup/", form, follow=True).text
    assert User.objects.members().count() == 1

    time.passes(timedelta(minutes=2))
    assert "Welcome, maple" not in Client().post("/accounts/signup/", form, follow=True).text


def test_a_form_that_was_refused_can_be_sent_again(as_, maple, iris):
    client, form = as_(maple), {"form_id": "one", "against": "player", "name": "pine"}
    assert "Nobody here is called" in client.post("/play/", form).text
    factories.person("pine")
    assert client.post("/play/", form).url.startswith("/challenges/")


def test_a_refusal_by_message_or_a_detour_to_log_in_spends_nothing(client, maple):
    form = {"form_id": "one"}
    assert client.post("/accounts/program/", form).url.startswith("/accounts/login/")
    client.force_login(maple)
    assert "Tick the box" in client.post("/accounts/program/", form, follow=True).text
    assert not Submission.objects.exists()


def test_a_post_whose_process_died_can_be_sent_again_after_a_while(as_, maple, time, monkeypatch):
    client = as_(maple)
    client.post("/play/", form := bot_match(client))
    Match.objects.all().delete()
    Submission.objects.update(location="", cookies=None)
    monkeypatch.setattr(submissions, "PATIENCE", -1)
    waiting = client.post("/play/", form)
    assert (waiting.status_code, "is still working on it" in waiting.text) == (503, True)
    assert not Match.objects.exists()
    time.passes(submissions.ABANDONED * 2)
    assert len({client.post("/play/", form).url for _ in range(2)}) == Match.objects.count() == 1


def test_another_browser_gets_no_cookies_from_a_repeat(maple):
    first, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = {"form_id": form_id(first.get("/accounts/login/")), "login": "maple"}
    form |= {"password": PASSWORD, "csrfmiddlewaretoken": first.cookies["csrftoken"].value}
    assert "sessionid" in first.post("/accounts/login/", form).cookies
    other.get("/accounts/login/")
    repeat = other.post("/accounts/login/", form)
    assert (repeat.status_code, "sessionid" in repeat.cookies) == (403, False)


@pytest.mark.parametrize("address", ["/play", "/play/", "/nowhere/"])
def test_a_post_that_reaches_no_view_stores_nothing(address, django_assert_max_num_queries):
    with django_assert_max_num_queries(5) as queries:
        Client(enforce_csrf_checks=True).post(address, {"form_id": "one"})
    assert not [query for query in queries if "submission" in query["sql"]]


def test_the_admins_forms_have_ids_too(admin_client):
    assert form_id(admin_client.get("/admin/auth/group/add/"))
