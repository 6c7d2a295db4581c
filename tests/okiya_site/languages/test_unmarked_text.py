"""Everything that the site shows or mails is marked, and no number in markup is localised."""

import re

import pytest
from django.http import SimpleCookie
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from accounts import timezones
from accounts.models import Club, Invitation, Mail, Notice, User
from games.matches.rendering import Viewpoint, frame
from games.rules.iki.state import Asked
from games.study.quiz.models import Question
from tests import factories
from tests.games.boards.test_iki_board import Sitting
from tests.okiya_site.access.admin import ADMIN
from tests.okiya_site.access.pages import ACCOUNTS, PAGES
from tests.okiya_site.access.trying import undone
from tests.okiya_site.languages import pseudo
from tests.okiya_site.languages.pseudo import Page, latin_words

NAMES = r"Okiya|IKI|English|Français|UTC|Deleted\.\d+|[0-9a-f]{16}|\w+\*{20}"
TYPED_IN_THE_SCENE = r"a-[a-z-]+|Cup|Rude|Mine|A friend|Welcome|about|contact|Draft|Hello|Hi"
# The admin's own words that Django has not translated.
DJANGOS = r"^(Search|True|False|md5)$|.*(TOTAL|INITIAL)_FORMS.*|.*If disabled, .*"
ZONES = {name.replace("_", " ") for name in timezones.places()}
ROWS = [row for row in (*PAGES, *ACCOUNTS, *ADMIN) if row.address != "/accounts/language/"]


@pytest.fixture(scope="module", autouse=True)
def _pseudo_language():
    """It comes before the scene, whose notices keep their words in each language."""
    with pseudo.installed():
        yield


def unmarked(texts, *typed, also=NAMES):
    typed = {*typed, *User.objects.values_list("username", flat=True)} - {""}
    literal = "|".join(map(re.escape, sorted(typed, key=len, reverse=True)))
    known = re.compile(
        rf"\S+@\S+|{also}|(?<![A-Za-z])({literal}|{NAMES}|{TYPED_IN_THE_SCENE})(?![A-Za-z])"
    )
    texts = {" ".join(text.split()) for text in texts} - ZONES
    return {text for text in texts if latin_words(known.sub("", text))}


@pytest.fixture(scope="module")
def client():
    return Client()


def answer(client, scene, row, role, language):
    """The page that the request ends on, and what it had the site mail or notify."""
    address, data = row.filled(scene)
    client.cookies = SimpleCookie(scene.sessions.get(role, {}))
    with undone():
        User.objects.update(language=language)
        Club.objects.update_or_create(defaults={"language": language})
        Invitation.objects.update(language=language)
        Mail.objects.all().delete()
        earlier = set(Notice.objects.values_list("pk", flat=True))
        send = client.get if row.verb == "GET" else client.post
        response = send(address, data or None, follow=True, headers={"Accept-Language": language})
        is_markup = response.get("Content-Type", "").startswith(("text/html", "image/svg"))
        page = Page(response.text if is_markup and not response.streaming else "")
        for mail in Mail.objects.all():
            page.texts += [mail.subject, *mail.text.splitlines(), *Page(mail.html).texts]
        with translation.override(language):
            page.texts += map(str, Notice.objects.with_names().exclude(pk__in=earlier))
    return page


def roles_for(row):
    """One for each different outcome, the best placed first."""
    ordered = "mover", "superuser", "waiter", "visitor", "guest"
    return {row.expected[role]: role for role in reversed(ordered)}.values()


def stored_quiz():
    """The admin shows the questions as they are stored, for editing."""
    for question in Question.objects.select_related("category"):
        yield from (question.category.name, question.question, *question.answers)


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS, ids=str)
def test_every_route(client, scene, row):
    typed = [value for value in row.data.values() if isinstance(value, str)]
    typed += stored_quiz() if row.address.startswith("/admin/quiz/") else []
    for role in roles_for(row):
        page = answer(client, scene, row, role, pseudo.CODE)
        assert unmarked(page.texts, *typed, also=DJANGOS if row in ADMIN else NAMES) == set(), role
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
def test_every_kind_of_question_in_each_season_of_iki(client, seats, clock):
    sitting, seen = Sitting(seats, clock=clock), set()
    while sitting.state.asked is not Asked.OVER:
        if (moment := (sitting.state.month // 3, sitting.state.asked)) not in seen:
            seen.add(moment)
            check(sitting.stored(), sitting.players[sitting.state.seat].pk)
        sitting.play()
    over = sitting.stored()
    over.deadline = None  # its clock has not been played
    check(over, None)
    log = client.get(f"/matches/{sitting.match.pk}/log/", headers={"Accept-Language": pseudo.CODE})
    assert unmarked(Page(log.text).texts) == set()


@pytest.mark.parametrize("format_", ["single", "pair", "sets", "points10"])
@pytest.mark.parametrize(
    "moves", ["OPENER_LINE", "ANSWERER_SQUARE", "ANSWERER_BLOCK", "FULL_BOARD"]
)
def test_every_ending_of_okiya(maple, iris, moves, format_):
    match = factories.match(maple, iris, getattr(factories, moves), format=format_)
    for viewer in maple.pk, iris.pk, None:
        check(match, viewer)


def test_unmarked_text_and_a_localised_number_would_be_noticed(db):
    markup = '{% load i18n %}<p title="Close">{% translate "Lobby" %}<i>Go</i><rect x="{{ x }}"/>'
    with translation.override(pseudo.CODE):
        page = Page(Template(markup).render(Context({"x": 0.5})))
    assert unmarked(page.texts) == {"Close", "Go"}
    assert page.commas == {("rect", "x", 1)}
