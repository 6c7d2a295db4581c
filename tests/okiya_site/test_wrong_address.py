import pytest
from django.test import Client

TUNNEL = "https://garden.test"


def log_in(**headers):
    client = Client(enforce_csrf_checks=True, headers=headers)
    token = client.get("/accounts/login/").cookies["csrftoken"].value
    return client.post("/accounts/login/", {"csrfmiddlewaretoken": token})


@pytest.mark.parametrize("host", ["garden.test", "localhost:8000"], ids=["kept", "rewritten"])
def test_behind_an_unknown_proxy_the_page_and_the_log_say_what_to_set(db, caplog, host):
    refused = log_in(host=host, origin=TUNNEL, sec_fetch_site="same-origin")
    assert refused.status_code == 403
    assert f"<code>OKIYA_URL</code> to <strong>{TUNNEL}</strong>" in refused.text
    assert f"http://{host}" in refused.text
    assert f"reached the site as http://{host}" in caplog.text
    assert f"OKIYA_URL={TUNNEL} and OKIYA_PROXY_COUNT" in caplog.text


@pytest.mark.parametrize(
    "headers", [{"origin": TUNNEL, "sec_fetch_site": "cross-site"}, {"origin": "null"}]
)
def test_nobody_is_told_to_trust_another_site(db, caplog, headers):
    refused = log_in(**headers)
    assert refused.status_code == 403
    assert "OKIYA_URL" not in refused.text + caplog.text


def test_a_form_without_its_token_is_merely_stale(db):
    client = Client(enforce_csrf_checks=True, headers={"origin": "http://testserver"})
    assert "has expired" in client.post("/accounts/login/").text


def test_under_another_name_the_site_says_where_it_is(client, settings, caplog):
    settings.SITE_URL, settings.ALLOWED_HOSTS = TUNNEL, ["garden.test"]
    refused = client.get("/", headers={"host": "other.test"})
    assert refused.status_code == 400
    assert f"This site is at {TUNNEL}" in refused.text
    assert "'other.test' was refused: OKIYA_URL" in caplog.text
