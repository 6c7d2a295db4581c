"""The site's own questions are in each reader's language, and are the same questions in all."""

import html
import re
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation.trans_real import translation as catalogue_of

from games.study.quiz import leaderboard, services, shipped, translating
from games.study.quiz.models import Category, Question, Round, Shipment, Turn
from games.study.quiz.sources.bank import poser_of
from games.study.quiz.sources.iki import IkiRules
from games.study.quiz.sources.tactics import Tactics
from tests import factories

pytestmark = pytest.mark.django_db

EDO = "What is the city of Edo called today?"
EMPEROR = "Where did the emperor live during the Edo period?"


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(services, "chance", Random(1))


class Reader:
    def __init__(self, client, language):
        self.client, self.headers = client, {"Accept-Language": language}

    def start(self, topic):
        return self._read(self.client.post, "/learn/quiz/rounds/", {"topic": topic})

    def look(self, path=""):
        return self._read(self.client.get, path or self.path, {})

    def press(self, **button):
        return self._read(self.client.post, self.path, {"turn": self.turn.pk, **button})

    def answer(self, words):
        return self.press(answer=self.answers.index(words))

    @property
    def turn(self):
        return Turn.objects.filter(round__player=self.client.session["_auth_user_id"]).latest("pk")

    @property
    def path(self):
        return self.turn.round.get_absolute_url()

    @property
    def answers(self):
        return re.findall(r'<span class="grow">(.+)</span>', self.look())

    def _read(self, method, path, data):
        page = method(path, data, headers=self.headers, follow=True).text
        return html.unescape(page).replace("\N{NO-BREAK SPACE}", " ")


@pytest.fixture
def english(as_, maple):
    return Reader(as_(maple), "en")


@pytest.fixture
def french(as_, maple):
    return Reader(as_(maple), "fr")


def history_of(*questions):
    Question.objects.exclude(question__in=questions).delete()
    return Category.objects.get(name="History").pk


def test_every_shipped_text_is_marked_and_is_in_the_french_catalogue():
    """Names and years read the same in French, so it is the catalogue that must be asked."""
    known, missing = catalogue_of("fr")._catalog, []
    for name, questions in shipped.CATEGORIES:
        for text in (name, *(text for question in questions for text in question)):
            assert isinstance(text, Promise)
            if not known.get("\x04".join(text._args)):  # its context, if any, and its English
                missing.append(text._args)
    assert missing == []


def test_each_row_that_was_loaded_has_a_translation_with_four_different_answers():
    rows = list(Question.objects.all())
    assert len(rows) == 60
    with translation.override("fr"):
        for row in rows:
            poser = shipped.find(poser_of(row)).pose()
            assert len(set(poser.answers)) == 4
            assert poser.question != row.question
            assert poser.explanation != row.explanation


def test_the_bank_is_loaded_in_english_whatever_language_is_active():
    Category.objects.all().delete()
    Shipment.objects.all().delete()
    with translation.override("fr"):
        shipped.load_once()
    assert Question.objects.get(question=EMPEROR, category__name="History").correct == "Kyoto"


def test_the_sites_categories_are_named_in_french_and_a_clubs_as_written(french):
    Category.objects.filter(name="Science").update(name="Rules")
    names = re.findall("<strong>(.*)</strong>", french.look("/learn/quiz/"))
    assert names == ["Tactique Okiya", "Règles d’IKI", "Histoire", "Rules"]


def test_an_answer_is_translated_to_suit_its_question(french):
    french.start(history_of(EDO, EMPEROR))
    offered = set(french.answers)
    french.press(answer=0), french.press()
    assert {"Kyoto", "À Kyoto"} <= offered | set(french.answers)


def test_a_round_changes_language_and_pays_once(french, english, maple):
    topic = history_of(EMPEROR)
    assert "Où vivait l’empereur" in french.start(topic)
    assert EMPEROR in english.look()
    assert french.answers == [f"À {city}" for city in english.answers]
    assert "La cour est restée à Kyoto" in french.answer("À Kyoto")
    assert "The court stayed in Kyoto" in english.look()
    result = french.press()
    assert "<h1>Histoire</h1>" in result
    assert "1 bonne réponse sur 1" in result
    assert "d’Edo ? <strong>À Kyoto</strong>" in result
    assert "<h1>History</h1>" in english.start(topic)
    assert "already have the points" in english.answer("Kyoto")
    assert leaderboard.points_of(maple, leaderboard.ALL_TIME) == 10


@pytest.mark.parametrize("field", ["question", "correct", "wrong3", "explanation"])
def test_a_question_with_any_edit_is_shown_wholly_as_written(french, field):
    topic = history_of(EMPEROR)
    Question.objects.update(**{field: "Rules"})  # a word that the catalogue has
    row = Question.objects.get()
    french.start(topic)
    assert set(french.answers) == set(row.answers)
    page = french.answer(row.correct)
    assert f">{row.question}</h2>" in page
    assert f"<p>{row.explanation}</p>" in page


def test_a_question_on_screen_stays_french_when_its_row_is_deleted(french):
    french.start(history_of(EMPEROR))
    Category.objects.all().delete()
    assert "Où vivait l’empereur" in french.look()


def test_an_admin_is_told_what_an_edit_does_to_a_shipped_question(as_):
    admin = as_(factories.person(is_staff=True, is_superuser=True))
    row = Question.objects.get(question=EDO)
    address = f"/admin/quiz/question/{row.pk}/change/"
    assert "in their own language" in admin.get(address).text
    Question.objects.update(explanation="")
    assert "in their own language" not in admin.get(address).text


@pytest.mark.parametrize("topic", ["okiya", "iki", "history"])
def test_the_poll_counts_answers_in_every_language(as_, french, monkeypatch, topic):
    topic = history_of(EMPEROR) if topic == "history" else topic
    monkeypatch.setattr(services.topics, "WINDOW", 1)  # so that all get the same question
    for language, is_right in ("fr", True), ("en", True), ("fr", False), ("en", True):
        other = Reader(as_(factories.person()), language)
        other.start(topic)
        other.press(answer=other.turn.right if is_right else (other.turn.right + 1) % 4)
    french.start(topic)
    assert "75 %" in french.press(lifeline="poll")
    assert (french.turn.votes[french.turn.right], sum(french.turn.votes)) == (3, 4)


@pytest.mark.parametrize(("source", "count"), [(Tactics, 15), (IkiRules, None)])
def test_a_generated_question_has_the_same_answers_in_french(source, count):
    """Each English answer has one French one, in whichever question it comes up."""
    seen = {}
    for key in source().keys()[:count]:
        english = source().pose(key)
        turn = Turn(
            round=Round(topic=source.slug),
            key=key,
            question=english.question,
            position=english.position,
            answers=english.answers[::-1],
            right=3,
        )
        with translation.override("fr"):
            french = translating.wording(turn)
        assert french.question != english.question
        assert french.explanation not in ("", english.explanation)
        assert (len(set(french.answers)), french.right_answer) == (4, french.answers[3])
        for theirs, ours in zip(french.answers, turn.answers, strict=True):
            assert seen.setdefault(ours, theirs) == theirs
            assert re.findall(r"\d+", theirs) == re.findall(r"\d+", ours)


def test_a_generated_question_that_has_only_been_reworded_since_is_translated(french, english):
    english.start("okiya")
    Turn.objects.update(question="An earlier wording?")
    assert "An earlier wording?" not in french.look()


@pytest.mark.parametrize("change", [{"key": "iki:visit:gone"}, {"answers": list("abcd")}])
def test_a_question_from_another_deck_stays_as_it_was_put(french, change):
    french.start("iki")
    Turn.objects.update(**change)
    assert french.answers == french.turn.answers
    assert french.turn.question in french.look()
    assert "Bravo" in french.press(answer=french.turn.right)


@pytest.mark.parametrize("language", ["en-gb", "fr"])
@pytest.mark.parametrize("name", ["IKI rules", "règles d'IKI"])
def test_a_generated_categorys_name_is_kept_in_every_language(language, name):
    with translation.override(language), pytest.raises(ValidationError):
        Category(name=name).clean()
