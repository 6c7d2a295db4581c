"""Each question pays each person once."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from accounts import guests
from games.study.quiz import leaderboard, services
from games.study.quiz.importing.importer import import_questions
from games.study.quiz.models import Category, Question
from games.tables.delimited import Text
from tests import factories

pytestmark = pytest.mark.django_db


def add(*categories):
    rows = "".join(f"{name},Which is green?,Sencha,Oak,Elm,Ash\n" for name in categories)
    return str(import_questions(Text(f"category,question,correct,wrong1,wrong2,wrong3\n{rows}")))


def earn(player, category):
    topic = str(Category.objects.get(name=category).pk)
    turn = services.start(player=player, topic=topic).turns.get()
    services.answer(player=player, turn_id=turn.pk, place=turn.right)
    services.go_on(player=player, turn_id=turn.pk)
    turn.refresh_from_db()
    return turn.points


def test_one_wording_pays_once_in_each_category(maple):
    add("Tea", "Plants")
    question = Question.objects.last()
    question.pk, question.key, question.category = None, "", Category.objects.create(name="Drinks")
    question.save()
    assert [earn(maple, name) for name in ("Tea", "Plants", "Drinks") * 2] == [10, 10, 10, 0, 0, 0]


def test_neither_an_edit_nor_a_second_import_pays_again(maple):
    add("Tea", "Plants")
    earn(maple, "Plants")
    Category.objects.all().delete()
    add("Plants", "Tea")
    for question in Question.objects.all():
        question.question = "Which one is green?"
        question.save()
    assert add("Tea", "Plants") == "0 added, 2 unchanged"
    assert [earn(maple, "Plants"), earn(maple, "Tea")] == [0, 10]


def test_questions_that_were_stored_with_one_key_are_parted(maple, iris, pine):
    add("Tea", "Plants", "Gone")
    copies = Question.objects.filter(correct="Sencha")
    copies.update(key=copies.first().wording)
    assert [earn(maple, "Tea"), earn(maple, "Plants")] == [10, 0]
    earn(iris, "Plants")
    earn(pine, "Gone")
    Category.objects.get(name="Gone").delete()

    migration = import_module("games.study.quiz.migrations.0003_a_key_for_each_category")
    migration.split_shared_keys(apps, None)
    earned = [[earn(player, name) for name in ("Tea", "Plants")] for player in (maple, iris, pine)]
    assert earned == [[0, 10], [10, 0], [0, 0]]
    Category.objects.get(name="Plants").delete()
    add("Plants")
    assert earn(iris, "Plants") == 0


def test_a_guest_who_logs_in_brings_the_points_that_the_member_lacks(as_, time, maple):
    add("Tea", "Plants", "Drinks")
    guest = guests.create()
    earn(maple, "Tea")
    earn(guest, "Tea")
    earn(guest, "Plants")
    time.passes(timedelta(days=7))
    earn(guest, "Drinks")
    as_(guest).post("/accounts/login/", {"login": "maple", "password": factories.PASSWORD})
    periods = leaderboard.ALL_TIME, leaderboard.this_week()
    assert [leaderboard.points_of(maple, period) for period in periods] == [30, 10]
    assert earn(maple, "Plants") == 0
