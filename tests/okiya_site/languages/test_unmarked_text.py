"""Everything that the site shows or mails is marked, and no number in markup is localised."""

import pytest
from django.http import SimpleCookie
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from accounts import timezones
from accounts.models import Mail, Notice, User
from games.matches.rendering import Viewpoint, frame
from games.rules.iki.state import Asked
from tests import factories
from tests.games.boards.test_iki_board import Sitting
from tests.okiya_site.access.admin import ADMIN
from tests.okiya_site.access.pages import ACCOUNTS, PAGES
from tests.okiya_site.access.trying import undone
from tests.okiya_site.languages import pseudo
from tests.okiya_site.languages.pseudo import Page, latin_words

NAMES = "Okiya IKI English Français UTC"
TYPED = ""  # by the people of the scene and of the tables


@pytest.fixture(autouse=True)
def _pseudo_language(settings):
    pseudo.install(settings)


def unmarked(texts):
    names = " ".join(User.objects.values_list("username", flat=True))
    known = latin_words(f"{NAMES} {TYPED} {names}")
    zones = {name.replace("_", " ") for name in timezones.places()}
    return {" ".join(text.split()) for text in texts if latin_words(text) - known} - zones


@pytest.fixture(scope="module")
def client():
    return Client()


def answer(client, scene, row, role, language):
    """The page that the request ends on, and what it had the site mail or notify."""
    address, data = row.filled(scene)
    client.cookies = SimpleCookie(scene.sessions.get(role, {}))
    with undone():
        User.objects.update(language=language)
        Mail.objects.all().delete()
        send = client.get if row.verb == "GET" else client.post
        response = send(address, data or None, follow=True, headers={"Accept-Language": language})
        is_markup = response.get("Content-Type", "").startswith(("text/html", "image/svg"))
        page = Page(response.text if is_markup and not response.streaming else "")
        for mail in Mail.objects.all():
            page.texts += [mail.subject, *mail.text.splitlines(), *Page(mail.html).texts]
        with translation.override(language):
            page.texts += map(str, Notice.objects.with_names())
    return page


def roles_for(row):
    """One for each different outcome, the best placed first."""
    ordered = "mover", "superuser", "waiter", "visitor", "guest"
    return {row.expected[role]: role for role in reversed(ordered)}.values()


@pytest.mark.parametrize("row", [*PAGES, *ACCOUNTS, *ADMIN], ids=str)
def test_every_route(client, scene, row):
    for role in roles_for(row):
        page = answer(client, scene, row, role, pseudo.CODE)
        assert unmarked(page.texts) == set(), role
        if page.commas:
            assert page.commas <= answer(client, scene, row, role, "en-gb").commas, role


def check(match, viewer):
    page, english = (
        Page("".join(frame(match, Viewpoint(viewer, language)).parts))
        for language in (pseudo.CODE, "en-gb")
    )
    assert unmarked(page.texts) == set()
    assert page.commas == english.commas


@pytest.mark.django_db
@pytest.mark.parametrize(("seats", "clock"), [(2, factories.LIVE), (4, factories.SLOW)])
def test_every_kind_of_question_in_every_month_of_iki(client, seats, clock):
    sitting, seen = Sitting(seats, clock=clock), set()
    while sitting.state.asked is not Asked.OVER:
        if (moment := (sitting.state.month // 3, sitting.state.asked)) not in seen:
            seen.add(moment)
            check(sitting.stored(), sitting.players[sitting.state.seat].pk)
        sitting.play()
    check(sitting.stored(), None)
    log = client.get(f"/matches/{sitting.match.pk}/log/", headers={"Accept-Language": pseudo.CODE})
    assert unmarked(Page(log.text).texts) == set()


@pytest.mark.parametrize("format_", ["single", "pair", "sets", "points"])
@pytest.mark.parametrize(
    "moves", ["OPENER_LINE", "ANSWERER_SQUARE", "ANSWERER_BLOCK", "FULL_BOARD"]
)
def test_every_ending_of_okiya(maple, iris, moves, format_):
    match = factories.match(maple, iris, getattr(factories, moves), format=format_)
    for viewer in maple.pk, iris.pk, None:
        check(match, viewer)


def test_unmarked_text_and_a_localised_number_would_be_noticed(db):
    markup = '{% load i18n %}<p title="Hello">{% translate "Lobby" %}<i>Hi</i><rect x="{{ x }}"/>'
    with translation.override(pseudo.CODE):
        page = Page(Template(markup).render(Context({"x": 0.5})))
    assert unmarked(page.texts) == {"Hello", "Hi"}
    assert page.commas == {("rect", "x", 1)}
