"""A push is in the player's chosen language, or else in that of the device's pages."""

from games.pages.account.services import save_preferences
from tests import factories
from tests.factories import SLOW


def test_a_chosen_language_is_used_for_the_words_and_the_date(phone, maple, iris, wait):
    save_preferences(player=maple, language="fr")
    factories.match(maple, iris, "c4 b3", SLOW)
    wait(seconds=10)
    [message] = phone.messages
    assert (message["lang"], message["body"]) == (
        "fr",
        "À jouer avant le vendredi 18 janvier à 12:00.",
    )


def test_a_device_follows_its_pages_into_another_language(phone, maples_client, wait):
    for language in "fr", "en":
        maples_client.get("/accounts/push/state/", headers={"Accept-Language": language})
        maples_client.post("/accounts/push/test/")
        wait(minutes=1)
    assert phone.titles == ["Ceci est un test", "This is a test"]
