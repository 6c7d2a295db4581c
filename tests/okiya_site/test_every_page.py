import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import Announcement
from accounts.notifications import mailing
from games.clubhouse.models import Article, Page
from games.lobby import pairing
from games.lobby import services as lobby
from games.lobby.presets import PRESETS
from games.matches import services as matches
from games.matches.models import Heartbeat
from games.matches.terms import Terms
from games.pages import views
from okiya_site.celery import app
from tests import factories
from tests.factories import OPENER_LINE, SLOW

pytestmark = pytest.mark.django_db
IKI = Terms("iki", {}, SLOW, rated=True)
TEXT = "# Heading\n\n| a |\n|--:|\n| b |"


@pytest.fixture
def pages(maple, iris):
    rows = [
        factories.match(maple, iris, OPENER_LINE),
        factories.match(maple, iris, "c4 b3", format="sets"),
        factories.match(iris, factories.bot(), "c4", SLOW),
        matches.start(terms=IKI, players=[maple, iris, factories.bot("Kozo")]),
        lobby.challenge(challenger=iris, terms=IKI, opponents=[maple, None, None]),
        lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[None], listed=True),
        lobby.challenge(challenger=iris, terms=factories.terms(), opponents=[maple]),
        pairing.join(player=maple, preset=PRESETS["okiya-daily"]),
        pairing.join(player=maple, preset=PRESETS["iki-fast"]),
        Page.objects.create(title="Rules", slug="rules", kind="rules", body=TEXT, published=True),
        Article.objects.create(title="News", body=TEXT, published=True, date=timezone.now()),
        Announcement.objects.create(subject="Hello", body=TEXT, recipients=2),
        maple,
        iris,
        guests.create(),
        factories.bot(),
    ]
    return [row.get_absolute_url() for row in rows] + [
        "/",
        "/notices/",
        "/news/",
        pairing.join(player=iris, preset=PRESETS["iki-daily"]).invitation_path,
        mailing.unsubscribe_path(maple),
        "/play/",
        "/lobby/",
        "/ladder/",
        "/members/",
        "/learn/",
        "/learn/analysis/",
        "/learn/analysis/garden/",
        "/learn/lesson/",
        "/learn/iki/",
        "/learn/puzzles/",
        "/learn/puzzles/daily/",
        "/learn/quiz/",
        "/rules/",
        "/rules/iki/",
        "/rules/iki/cards/",
        "/play/?game=iki",
        "/accounts/",
        "/accounts/login/",
        "/accounts/logout/",
        "/accounts/signup/",
        "/accounts/email/",
        "/accounts/name/",
        "/accounts/inactive/",
        "/accounts/password/change/",
        "/accounts/password/reset/",
        "/accounts/password/reset/done/",
        "/accounts/password/reset/key/1-bad/",
        "/accounts/confirm-email/bad/",
    ]


@pytest.mark.parametrize("sends_mail", [False, True])
@pytest.mark.parametrize("signed_in", [False, True])
def test_every_page_is_whole(client, as_, maple, pages, settings, signed_in, sends_mail):
    settings.SENDS_MAIL = sends_mail
    client, files = as_(maple) if signed_in else client, set()
    for page in pages:
        response = client.get(page, follow=True)
        assert (page, response.status_code, response.text.count("<h1")) == (page, 200, 1)
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert not re.search(r"\sstyle=|<style|<script>|\{[{%#]", response.text), page
        drawn = set(re.findall(r'<use href="#([\w-]+)"', response.text))
        assert drawn <= set(re.findall(r' id="([\w-]+)"', response.text)), page
        files |= set(re.findall(r'"(/static/[^"]+)"', response.text))
    assert len(files) > 10
    assert [file for file in files if client.get(file).status_code != 200] == []


def test_error_pages_wear_the_sites_dress(monkeypatch):
    client = Client(raise_request_exception=False)
    monkeypatch.setattr(views.results, "tally", lambda player: 1 / 0)
    for page, status in ("/nowhere/", 404), ("/players/Koi/", 500):
        response = client.get(page)
        assert response.status_code == status
        assert "Back to the home page" in response.text


def test_no_migration_is_missing():
    call_command("makemigrations", check=True, dry_run=True)


def test_the_system_checks_pass():
    call_command("check", fail_level="WARNING")


def test_everything_that_beat_sends_is_a_task_that_runs(settings):
    app.loader.import_default_modules()
    for entry in settings.CELERY_BEAT_SCHEDULE.values():
        app.tasks[entry["task"]](*entry.get("args", []))
    assert Heartbeat.objects.count() == len(settings.CELERY_TASK_QUEUES)
