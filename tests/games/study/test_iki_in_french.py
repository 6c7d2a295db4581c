"""IKI's lesson, hints and review are worked out once, and read in each reader's language."""

import html
import re

import pytest
from django.urls import reverse
from django.utils import translation

from games.rules.iki.review import Loss, SeatReview, Sources
from games.study.iki_lesson.progress import retrace
from games.study.iki_lesson.steps import STEPS
from games.study.practice import iki_hints
from games.study.practice.models import IkiHint
from games.study.review.iki.verdict import Verdict
from tests import factories
from tests.games.study.review.test_iki_review import HTMX, address, begun, reviewed
from tests.games.study.test_iki_hints import moves_in, turn_of
from tests.games.study.test_iki_lesson import at, guided, said

pytestmark = pytest.mark.usefixtures("time")
ENGLISH, FRENCH = {"Accept-Language": "en"}, {"Accept-Language": "fr"}
ENGLISH_WORDS = re.compile(r"\b(the|and|you|your|would|because|rice|sandals?|lumber)\b", re.I)
GEOMETRY = re.compile(r' (width|height|[cr]?[xy][12]?|d|points|viewBox|transform)="([^"]*)"')


def words_of(response):
    page = re.search(r"<main.*</main>|\A(?!.*<main).*", response.text, re.S)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_the_coach_speaks_french_whatever_was_chosen():
    last_steps = [retrace("").at_step(number) for number in range(len(STEPS) - 5, len(STEPS) + 1)]
    names = {face.name for face in retrace("").state.deck.faces.values()}
    with translation.override("fr"):
        for place in [*guided(retrace("")), *last_steps]:
            words = said(place)
            assert not ENGLISH_WORDS.search(words)
            assert not [name for name in names if name in words]
        assert "Couturière" in said(at("Hire any card").after("card seamstress").after("house A2"))


def test_a_step_of_the_lesson_is_read_in_either_language_in_turn(client):
    def step(language):
        return words_of(client.get("/learn/iki/", {"step": 29}, headers=language, follow=True))

    english, french = step(ENGLISH), step(FRENCH)
    assert "Étape 29 sur" in french
    assert not ENGLISH_WORDS.search(french)
    assert step(ENGLISH) == english


def test_one_stored_hint_is_given_in_either_language(as_, maple):
    client, match = as_(maple), turn_of(maple)

    def ask(language):
        fields = {"version": match.version}
        return client.post(reverse("hint", args=[match.pk]), fields, headers=HTMX | language)

    ask(FRENCH)
    with translation.override("fr"):
        iki_hints.find(match.pk, match.version)
    stored = IkiHint.objects.values().get()
    english, french = ask(ENGLISH), ask(FRENCH)
    assert words_of(english).startswith("The strongest bot would")
    assert "partie d’entraînement" in words_of(french)
    assert not ENGLISH_WORDS.search(words_of(french))
    assert moves_in(english) == moves_in(french)
    assert IkiHint.objects.values().get() == stored


def test_one_stored_review_is_read_in_either_language_with_the_same_drawings(as_, maple):
    client, match = as_(maple), begun(maple, factories.bot("Kozo"), month=None)
    with translation.override("fr"):
        own, _bots = reviewed(match)
    replay = f"{match.get_absolute_url()}?step={own.differences[0].step}"

    for place in address(match), replay, match.get_absolute_url():
        english, french = (client.get(place, headers=each) for each in (ENGLISH, FRENCH))
        assert GEOMETRY.findall(french.text) == GEOMETRY.findall(english.text)
    assert re.search(r'<polyline [^>]*points="[\d., ]+"', french.text)  # the scores by month

    english, french = (client.get(address(match), headers=each) for each in (ENGLISH, FRENCH))
    assert len(re.findall(r'<rect width="\d+%" height="100%"', french.text)) == 16
    assert words_of(english).count("You chose") == words_of(french).count("Votre choix") == 3
    assert not ENGLISH_WORDS.search(words_of(french))
    titles = re.findall(r'class="turn">\s*<h3>(\w)', french.text)
    assert [first.isupper() for first in titles] == [True] * 3


def test_the_verdict_agrees_in_number():
    def seat(losses=(), **points):
        return SeatReview(Sources(**dict.fromkeys(Sources._fields, 0) | points), losses, 0, [])

    hunger, fire = Loss(False, 3, ["a"], 7), Loss(True, 5, ["b"], 1)
    with translation.override("fr"):
        told = [
            Verdict(None, "Aki", seat(), seat(fish=1)).cause,
            Verdict(None, "Aki", seat([fire]), seat(fish=1)).damage,
            Verdict("Ben", "Aki", seat([hunger, fire]), seat(fish=1)).damage,
        ]
    assert told == [
        "Aki a surtout fait la différence en achetant des poissons (1 point contre 0).",
        "Les incendies vous ont coûté environ 1 point.",
        "La faim et les incendies ont coûté environ 8 points à Ben.",
    ]
