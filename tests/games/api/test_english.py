"""What a program reads is English, whatever the site, the player and the request prefer."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Club, User
from tests import factories


@pytest.fixture(autouse=True)
def _all_in_french(maple):
    Club.objects.create(language="fr")
    User.objects.update(language="fr", browser_language="fr")


@pytest.fixture
def caller(api, maple):
    caller = api(maple)
    caller.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    caller.client.cookies["django_language"] = "fr"
    return caller


def test_refusals_are_english_even_after_a_french_page(caller):
    assert "Se connecter" in caller.client.get("/accounts/login/").text
    assert caller.challenge("nobody", status=422) == {"detail": "Nobody here is called “nobody”."}
    assert caller.get("/matches/7", status=404) == {"detail": "There is no such thing here."}


def test_a_match_reads_as_on_an_english_site(caller, api, maple, iris):
    match = factories.match(maple, iris, factories.OPENER_LINE)
    paths = f"/matches/{match.pk}", "/players/maple", "/ladders/okiya-live"
    replies = [caller.get(path) for path in paths]
    Club.objects.update(language="en-gb")
    User.objects.update(language="", browser_language="")
    assert replies == [api(maple).get(path) for path in paths]


def test_commands_speak_english(maple):
    call_command("audit", stdout=(output := io.StringIO()))
    assert output.getvalue() == "Matches: 0. Ratings: 0. Faults: 0.\n"
    User.objects.update(is_active=False)
    with pytest.raises(CommandError, match="A guest or a suspended player cannot have a token"):
        call_command("token", "maple")


def test_the_data_download_keeps_its_keys_and_codes(as_, maple, iris):
    factories.match(maple, iris, factories.OPENER_LINE)

    def download():
        return json.loads(b"".join(client.post("/accounts/data/").streaming_content))

    client = as_(maple)
    french = download()
    User.objects.update(language="en-gb")
    english = download()
    assert (list(french), french["matches"]) == (list(english), english["matches"])
    assert french["preferences"] == english["preferences"] | {"language": "fr"}
