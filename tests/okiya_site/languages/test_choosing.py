"""The language is the player's choice, then the browser's, then the site's."""

import pytest
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext_lazy

from accounts import languages
from accounts.models import Club, Notice
from accounts.notifications import notices
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db
HEADINGS = {"en-gb": ">Lobby<", "fr": ">Salon<"}


def language_of(client, browser="", path="/lobby/"):
    response = client.get(path, headers={"Accept-Language": browser, "Accept": "text/html"})
    language = response["Content-Language"]
    assert f'<html lang="{language}"' in response.text
    assert [code for code, heading in HEADINGS.items() if heading in response.text] == [language]
    return language


@pytest.mark.parametrize(
    ("chosen", "browser", "default", "expected"),
    [
        ("", "", "en-gb", "en-gb"),
        ("", "", "fr", "fr"),
        ("", "de-DE,de;q=0.9", "fr", "fr"),
        ("", "*", "fr", "fr"),
        ("", "not a header", "fr", "fr"),
        ("", "en-US,en;q=0.9", "fr", "en-gb"),
        ("", "fr-CA,en;q=0.8", "en-gb", "fr"),
        ("", "de,fr;q=0.9,en;q=0.8", "en-gb", "fr"),
        ("", "fr;q=0", "en-gb", "en-gb"),
        ("fr", "en-GB", "en-gb", "fr"),
        ("en-gb", "fr-FR", "fr", "en-gb"),
        ("gone", "fr-FR", "en-gb", "fr"),
    ],
)
def test_the_order(as_, maple, chosen, browser, default, expected):
    Club.objects.create(language=default)
    maple.language = chosen
    maple.save()
    assert language_of(as_(maple), browser) == expected


def test_a_shared_cache_is_told_what_a_page_depends_on(client):
    assert {"Accept-Language", "Cookie"} <= set(client.get("/rules/")["Vary"].split(", "))


def test_no_language_stays_active_after_a_request(client):
    language_of(client, "fr")
    assert translation.get_language() == "en-gb"


def test_a_visitor_chooses_in_the_menu_and_is_led_back(client):
    referrer = {"Referer": "http://testserver/ladder/"}
    response = client.post("/accounts/language/", {"language": "fr"}, headers=referrer)
    assert response["Location"] == "http://testserver/ladder/"
    assert language_of(client, "en-GB") == "fr"


def test_a_members_choice_follows_them_to_another_device(as_, maple):
    as_(maple).post("/accounts/language/", {"language": "fr"})
    assert language_of(as_(maple), "en-GB") == "fr"


def test_a_language_that_the_site_lacks_changes_nothing(as_, maple):
    client = as_(maple)
    client.post("/accounts/language/", {"language": "de"})
    maple.refresh_from_db()
    assert (maple.language, language_of(client)) == ("", "en-gb")


def test_a_member_can_follow_the_browser_again(as_, maple):
    client = as_(maple)
    client.post("/accounts/language/", {"language": "fr"})
    saved = client.post("/accounts/", {"language": "", "theme": "system"}, follow=True)
    assert "Your preferences are saved." in saved.text
    assert language_of(client, "en-GB") == "en-gb"


def test_a_form_from_before_there_were_languages_keeps_the_choice(as_, maple):
    client = as_(maple)
    client.post("/accounts/language/", {"language": "fr"})
    client.post("/accounts/", {"theme": "dark"})
    maple.refresh_from_db()
    assert (maple.theme, maple.language) == ("dark", "fr")


def test_someone_who_is_away_is_written_to_as_they_last_read(as_, maple):
    Club.objects.create(language="fr")
    assert languages.of(maple) == "fr"
    language_of(as_(maple), "en-US")
    as_(maple).get("/inbox/", headers={"Accept-Language": "fr"})  # a tab on another device
    maple.refresh_from_db()
    assert languages.of(maple) == "en-gb"


def test_a_new_member_is_written_to_as_they_signed_up(django_user_model):
    fields = {"username": "camille", "password1": PASSWORD, "password2": PASSWORD}
    Client(headers={"Accept-Language": "fr"}).post("/accounts/signup/", fields)
    assert languages.of(django_user_model.objects.get(username="camille")) == "fr"


def test_an_error_page_is_in_the_browsers_language(client):
    response = client.get("/nowhere/", headers={"Accept-Language": "fr"})
    assert (response.status_code, '<html lang="fr"' in response.text) == (404, True)


def test_a_notices_words_are_read_in_the_language_of_the_day(maple):
    with translation.override("fr"):
        notices.tell(
            maple, "competition", "%(own)s: %(ours)s", own="Lobby", ours=gettext_lazy("Lobby")
        )
    read = {}
    for language in "en-gb", "fr", "de":
        with translation.override(language):
            read[language] = str(Notice.objects.get())
    assert read == {"en-gb": "Lobby: Lobby", "fr": "Lobby: Salon", "de": "Lobby: Lobby"}
