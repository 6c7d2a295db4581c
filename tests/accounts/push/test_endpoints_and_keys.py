"""Nothing is sent here: these rules are functions of strings."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.notifications.push import vapid
from accounts.notifications.push.endpoints import service_of
from okiya_site import environment
from okiya_site import settings as real_settings


@pytest.fixture(autouse=True)
def _a_hosts_settings(settings):
    settings.PUSH_SERVICES = real_settings.PUSH_SERVICES


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://fcm.googleapis.com:443/wp/a",
        "https://android.googleapis.com/gcm/send/a",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b%3d",
        "https://web.push.apple.com/a",
    ],
)
def test_the_browsers_services_are_allowed(endpoint):
    assert service_of(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "fcm.googleapis.com/a",
        "http://fcm.googleapis.com/a",
        "http://fcm.googleapis.com:443/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org@fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://example.org:1.push.apple.com/a",
        "https://xfcm.googleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://.push.apple.com/a",
        "https://web.push.apple.com/a\n",
        "https://web.push.apple.com/a b",
        "https://web.push.\N{CYRILLIC SMALL LETTER A}pple.com/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "http://127.0.0.1:8000/a",
        "http://localhost:8000/a",
    ],
)
def test_nothing_else_is(endpoint):
    assert service_of(endpoint) is None


def test_a_host_can_add_services(monkeypatch):
    monkeypatch.setenv("OKIYA_PUSH_HOSTS", "Push.example.org, *.push.example.net")
    assert environment.push_hosts() == ["push.example.org", "*.push.example.net"]


@pytest.mark.parametrize(
    "value", ["*", "*.org.*", "https://push.example.org", "a.org:8443", "127.0.0.1", "localhost"]
)
def test_only_host_names_can_be_added(monkeypatch, value):
    monkeypatch.setenv("OKIYA_PUSH_HOSTS", value)
    with pytest.raises(ImproperlyConfigured, match="OKIYA_PUSH_HOSTS"):
        environment.push_hosts()


@pytest.mark.parametrize(
    ("sender", "url", "contact"),
    [
        ("Club <games@club.org>", "https://play.club.org", "games@club.org"),
        ("Club <games@localhost>", "https://play.club.org:8443", "okiya@play.club.org"),
        ("Okiya <okiya@localhost>", "", "okiya@example.org"),
        ("Okiya <okiya@pi.local>", "https://pi.local", "okiya@example.org"),
        ("Okiya <okiya@192.168.1.15>", "https://192.168.1.15", "okiya@example.org"),
        ("Okiya <okiya@[::1]>", "https://[::1]", "okiya@example.org"),
    ],
)
def test_the_subject_is_an_address_that_could_be_on_the_internet(settings, sender, url, contact):
    settings.DEFAULT_FROM_EMAIL, settings.SITE_URL = sender, url
    assert vapid.contact() == contact


def test_the_keys_depend_on_the_secret_key_alone(settings):
    """If this value changed, every subscription that an earlier release made would fail."""
    ours = vapid.public_key()
    settings.SECRET_KEY = "a secret key"
    assert (
        ours
        != vapid.public_key()
        == (
            "BK_KKuvzP_BA97ctn2Ox7EFEmBXpw7PggAonp5sWR-uP_6ZymC9pYH7npQ6OnBQ5D8mNnw5HyE7uUNKfvHKKO4g"
        )
    )
