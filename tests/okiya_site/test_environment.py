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
        ("REDIS_URL", "redis://:hunter2@127.0.0.1?timeuot=1", POSTGRES),
        ("REDIS_URL", "rediss://127.0.0.1?ssl_cert_reqs=maybe", POSTGRES),
        ("EMAIL_URL", "smtp://me:hunter2@host?tls=maybe", {}),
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
        ({"OKIYA_URL": "http://[::1]:8000"}, "DEFAULT_FROM_EMAIL", "okiya@[::1]"),
        ({"EMAIL_URL": "smtp+ssl://me:p%40ss@host"}, "EMAIL_PORT", 465),
        (MAIL | {"OKIYA_MAIL_FROM": "Café <a@b.test>"}, "DEFAULT_FROM_EMAIL", "Café <a@b.test>"),
        ({"DATABASE_URL": "postgresql:///okiya"}, "REDIS_URL", ""),
        ({"OKIYA_PORT": "tcp://127.0.0.1:80", "OKIYA_WEB_SERVICE_PORT": "80"}, "DEBUG", False),
    ],
)
def test_what_works_is_accepted(read, variables, setting, expected):
    assert read(variables)[setting] == expected


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://host", 25, None),
        ("smtp://host:2525?timeout=5", 2525, None),
        ("smtp://me:pw@127.0.0.1:1025", 1025, None),
        ("smtp://me:pw@localhost:587", 587, None),
        ("smtp://me:pw@host", 25, None),
        ("smtp://me:pw@host?tsl=true", 25, "TLS"),
        ("smtp://me:pw@host?tls=false", 25, None),
        ("smtp://me:pw@host?EMAIL_USE_TLS=0", 25, None),
        ("smtp://me:pw@host:587", 587, "TLS"),
        ("smtp://me:pw@host:587?ssl=false", 587, "TLS"),
        ("smtp://me:pw@host:587?tsl=true", 587, "TLS"),
        ("smtp://me:pw@127.0.0.1:587?tls=True", 587, "TLS"),
        ("smtp://host?email_use_tls=1", 25, "TLS"),
        ("smtp+tls://me:pw@host", 587, "TLS"),
        ("smtps://me:pw@host", 587, "TLS"),
        ("smtps://me:pw@host:465", 465, "SSL"),
        ("smtp+tls://me:pw@host:465", 465, "SSL"),
        ("smtp://host:465", 465, "SSL"),
        ("smtp://me:pw@host?ssl=True", 465, "SSL"),
        ("smtp://me:pw@host:2465?EMAIL_USE_SSL=True&tls=no", 2465, "SSL"),
        ("smtp+ssl://me:pw@host:2465?tls=True", 2465, "SSL"),
    ],
)
def test_mail_is_encrypted_as_its_address_says(read, url, port, encryption):
    settings = read({"EMAIL_URL": url})
    used = [kind for kind in ("TLS", "SSL") if settings.get(f"EMAIL_USE_{kind}")]
    assert (settings["EMAIL_PORT"], used) == (port, [encryption] if encryption else [])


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
    for module in requirements, requirements.redis:
        monkeypatch.setattr(module, "settings", SimpleNamespace(**read(variables)))
    monkeypatch.setattr(requirements.redis, "pool", requirements.redis.pool.__wrapped__)  # uncached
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
        ({"en0": "10.0.0.7", "bridge100": "192.168.64.1"}, "10.0.0.7"),
        ({"eth0": "10.0.0.7", "lxdbr0": "192.168.7.1"}, "10.0.0.7"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, None),
    ],
)
def test_the_local_network_address_is_the_one_a_phone_would_reach(routes, adapters, expected):
    assert address.local_network_ip(listed(adapters)) == expected


@pytest.mark.parametrize(("default", "expected"), [("br0", "10.0.0.7"), ("wg0", "192.168.56.2")])
def test_the_default_route_decides_unless_it_is_a_vpns(routes, default, expected):
    routes.write_text(
        "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\n"
        "enp2\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\n"
        "enp2\t00000000\t0138A8C0\t0003\t0\t0\t600\t00000000\t0\n"
        f"{default}\t00000000\t0100000A\t0003\t0\t0\t90\t00000000\t0\n"
    )
    adapters = {"enp2": "192.168.56.2", "br0": "10.0.0.7", "wg0": "10.9.0.2"}
    assert address.local_network_ip(listed(adapters)) == expected


@pytest.fixture
def routes(monkeypatch, tmp_path):
    """The routing table, which is missing until a test writes it."""
    monkeypatch.setattr(address, "ROUTES", tmp_path / "route")
    return address.ROUTES


def listed(adapters):
    return [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in adapters.items()]
