import pytest
from django.core.exceptions import ImproperlyConfigured
from ifaddr import IP, Adapter

from okiya_site import environment
from okiya_site.runtime import address


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0
    (tmp_path / "other").mkdir()
    assert environment.secret_key(tmp_path / "other") != key


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("OKIYA_URL", "example.org", environment.site_url),
        ("OKIYA_URL", "https://example.org/okiya", environment.site_url),
        ("OKIYA_PROXY_COUNT", "one", lambda: environment.count("OKIYA_PROXY_COUNT")),
        ("DATABASE_URL", "mysql://db/okiya", lambda: environment.database(None)),
    ],
)
def test_a_wrong_variable_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()


def test_changing_a_static_file_changes_its_address(tmp_path):
    before = environment.fingerprint(tmp_path)
    (tmp_path / "site.css").write_text("a {}")
    assert environment.fingerprint(tmp_path) != before


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "10.8.0.2", "en0": "192.168.1.5"}, "192.168.1.5"),
        ({"Hyper-V Virtual Adapter": "192.168.9.1", "Wi-Fi": "172.20.1.4"}, "172.20.1.4"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, None),
    ],
)
def test_the_local_network_address_is_the_one_a_phone_would_reach(adapters, expected):
    listed = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in adapters.items()]
    assert address.local_network_ip(listed) == expected
