import runpy
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.test import override_settings
from ifaddr import IP, Adapter

from okiya_site import environment
from okiya_site.runtime import address, requirements
from tests.servers import PROJECT, free_port

POSTGRES = {"DATABASE_URL": "postgresql://okiya:hunter2@127.0.0.1/okiya"}
MAIL = {"EMAIL_URL": "smtp://127.0.0.1"}
HTTPS = {"OKIYA_URL": "https://okiya.test"}
SCALED = POSTGRES | {"REDIS_URL": "redis://127.0.0.1"}
CLOSED = f"redis://127.0.0.1:{free_port()}"


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0
    (tmp_path / "other").mkdir()
    assert environment.secret_key(tmp_path / "other") != key


@pytest.fixture
def read(monkeypatch):
    """The settings that these variables give."""

    def read(variables):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(PROJECT / "okiya_site/settings.py")

    return read


@pytest.mark.parametrize(
    ("name", "value", "others"),
    [
        ("OKIYA_URL", "example.org", {}),
        ("OKIYA_URL", "https", {}),
        ("OKIYA_URL", "https://example.org/okiya", {}),
        ("OKIYA_URL", "https://example.org:eighty", {}),
        ("OKIYA_URL", "https://example.org:99999", {}),
        ("OKIYA_URL", "https://me:hunter2@example.org", {}),
        ("OKIYA_URL", "https://example.org?x", {}),
        ("OKIYA_URL", "https://[::1", {}),
        ("OKIYA_PROXY_COUNT", "one", {}),
        ("OKIYA_PROXY_COUNT", "-1", {}),
        ("OKIYA_API_RATE", "0", {}),
        ("OKIYA_DEBUG", "maybe", {}),
        ("OKIYA_LOG_LEVEL", "loud", {}),
        ("OKIYA_SECRET_KEY", "hunter2", {}),
        ("OKIYA_SECRET_KEY", "a" * 60, {}),
        ("OKIYA_MAIL_FROM", "Okiya", MAIL),
        ("OKIYA_MAIL_FROM", "Okiya <okiya@", MAIL),
        ("OKIYA_MAIL_FROM", "a@example.org, b@example.org", MAIL),
        ("OKIYA_MAIL_FROM", "okiya@example.org", {}),
        ("OKIYA_PROXY_CONT", "1", {}),
        ("DATABASE_URL", "mysql://db/okiya", {}),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/okiya", {}),
        ("DATABASE_URL", "postgres://me:hunter2/@db/okiya", {}),
        ("DATABASE_URL", "postgres://me:hunter2@db", {}),
        ("REDIS_URL", "redis://127.0.0.1", {}),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port", POSTGRES),
        ("REDIS_URL", "redis://127.0.0.1/okiya", POSTGRES),
        ("REDIS_URL", "redis://", POSTGRES),
        ("EMAIL_URL", "smtp://", {}),
        ("EMAIL_URL", "smtp://me:hunter2@host:port", {}),
        ("EMAIL_URL", "smtp+tls://me@host", {}),
        ("EMAIL_URL", "filemail://", {}),
    ],
)
def test_a_wrong_variable_is_named_and_no_password_is(read, name, value, others):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*$") as refused:
        read(others | {name: value})
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("wrong", "right"), [("OKIYA_DATADIR", "OKIYA_DATA_DIR"), ("OKIYA_REDIS_URL", "REDIS_URL")]
)
def test_a_misspelt_variable_gets_a_suggestion(read, wrong, right):
    with pytest.raises(ImproperlyConfigured, match=f"{wrong} .* did you mean {right}"):
        read({wrong: "x"})


@pytest.mark.parametrize(
    ("variables", "setting", "expected"),
    [
        ({}, "API_RATE", 200),
        ({"OKIYA_API_RATE": "5"}, "API_RATE", 5),
        ({"OKIYA_TOKEN": "for the example bot"}, "DEBUG", False),
        ({"OKIYA_DEBUG": "Yes"}, "DEBUG", True),
        ({"OKIYA_URL": "https://Okiya.test:443/"}, "CSRF_TRUSTED_ORIGINS", ["https://okiya.test"]),
        ({"OKIYA_URL": "http://[::1]:8000"}, "DEFAULT_FROM_EMAIL", "Okiya <okiya@[::1]>"),
        ({"EMAIL_URL": "smtp+ssl://me:p%40ss@host"}, "EMAIL_PORT", 465),
        (MAIL | {"OKIYA_MAIL_FROM": "Café <a@b.test>"}, "DEFAULT_FROM_EMAIL", "Café <a@b.test>"),
        ({"DATABASE_URL": "postgresql:///okiya"}, "REDIS_URL", ""),
        ({"OKIYA_PORT": "tcp://127.0.0.1:80", "OKIYA_WEB_SERVICE_PORT": "80"}, "DEBUG", False),
    ],
)
def test_what_works_is_accepted(read, variables, setting, expected):
    assert read(variables)[setting] == expected


def test_every_variable_is_documented():
    page = (PROJECT / "docs/settings.md").read_text()
    assert [name for name in environment.VARIABLES if f"| `{name}` |" not in page] == []


def test_an_https_address_alone_passes_the_deployment_checks(read):
    with override_settings(**{k: v for k, v in read(HTTPS).items() if is_about_serving(k)}):
        call_command("check", deploy=True, fail_level="DEBUG")


def is_about_serving(setting):
    return setting.isupper() and setting not in ("DATABASES", "INSTALLED_APPS", "LOGGING")


@pytest.mark.parametrize(
    ("start", "variables", "named"),
    [
        (requirements.of_embedded_server, HTTPS, "OKIYA_PROXY_COUNT"),
        (requirements.of_embedded_server, MAIL | {"OKIYA_PROXY_COUNT": "1"}, "OKIYA_URL"),
        (requirements.of_embedded_server, POSTGRES | {"REDIS_URL": CLOSED}, "reach REDIS_URL"),
        (requirements.of_daphne, SCALED | HTTPS, "OKIYA_PROXY_COUNT"),
        (requirements.of_daphne, SCALED | MAIL, "OKIYA_URL"),
        (requirements.of_celery, SCALED | MAIL, "OKIYA_URL"),
        (requirements.of_celery, POSTGRES, "REDIS_URL"),
    ],
)
def test_a_process_refuses_what_would_not_work_for_it(read, monkeypatch, start, variables, named):
    monkeypatch.setattr(requirements, "settings", SimpleNamespace(**read(variables)))
    with pytest.raises(SystemExit, match=named):
        start()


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
