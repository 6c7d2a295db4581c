"""The manifest, the service worker's own text, and when the app is offered."""

import json
import re
import struct
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from accounts import guests
from accounts.models import Club
from games.pages import app
from tests import factories
from tests.factories import LIVE, SLOW

pytestmark = pytest.mark.django_db


def file_at(url):
    return Path(finders.find(url.removeprefix(settings.STATIC_URL))).read_bytes()


def site_of(worker):
    return json.loads(re.match(r"const SITE = (.*);\n", worker.text)[1])


def test_the_manifest_has_the_clubs_name_and_icons_of_the_sizes_that_it_says(client):
    Club.objects.create(name='The "Hanami" <club>')
    manifest = json.loads(client.get("/manifest.webmanifest").content)
    assert manifest["name"] == manifest["short_name"] == 'The "Hanami" <club>'
    sizes = [
        (icon["purpose"], icon["sizes"], struct.unpack(">II", file_at(icon["src"])[16:24]))
        for icon in manifest["icons"]
    ]
    assert sizes == [
        ("any", "192x192", (192, 192)),
        ("any", "512x512", (512, 512)),
        ("maskable", "512x512", (512, 512)),
    ]
    assert file_at(re.search(r'apple-touch-icon" href="(.*?)"', client.get("/").text)[1])


def test_the_theme_colours_are_the_papers(client):
    papers = re.findall(r"--paper: (#\w+)", file_at("css/base.css").decode())
    assert re.findall(r'theme-color" content="(.*?)"', client.get("/").text) == papers
    assert papers == [app.LIGHT, app.DARK]


def test_the_worker_keeps_just_what_the_offline_page_uses(as_, maple):
    client = as_(maple)
    page, worker = client.get("/offline/").text, client.get("/service-worker.js")
    assert set(re.findall(r'(?:src|href)="(.*?)"', page)) == set(site_of(worker)["offlineFiles"])
    assert "maple" not in page
    assert "no-store" in worker["Cache-Control"]


@pytest.mark.parametrize("changed", ["a static file", "a template"])
def test_a_release_changes_the_worker_and_its_cache(client, settings, tmp_path, changed):
    before = client.get("/service-worker.js")
    assert f'content="{before["Release"]}"' in client.get("/").text
    if changed == "a static file":
        settings.STATIC_URL = "/static/another/"
    else:
        (tmp_path / "new.html").write_text("New")
        [engine] = settings.TEMPLATES
        settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    app.release.cache_clear()
    after = client.get("/service-worker.js")
    app.release.cache_clear()
    assert before["Release"] != after["Release"]
    assert site_of(before)["cache"] != site_of(after)["cache"]


@pytest.mark.parametrize(
    ("clock", "address", "is_offered"),
    [
        (SLOW, "https://club.example.org", True),
        (SLOW, "http://localhost:8000", True),
        (SLOW, "http://192.168.1.5:8000", False),
        (SLOW, "http://0.0.0.0:8000", False),
        (LIVE, "https://club.example.org", False),
    ],
)
def test_it_is_offered_with_a_correspondence_match(as_, maple, iris, clock, address, is_offered):
    factories.match(maple, iris, "", clock)
    scheme, host = address.split("://")
    page = as_(maple).get("/", secure=scheme == "https", headers={"Host": host}).text
    assert ("app-offer" in page) == is_offered


def test_a_guest_is_not_offered_it(as_):
    guest = guests.create()
    factories.match(guest, factories.bot(), "", SLOW, rated=False)
    assert "app-offer" not in as_(guest).get("/", secure=True).text
