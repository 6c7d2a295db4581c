from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.core.management.sql import emit_post_migrate_signal

from games.study.quiz.models import Category, Question
from tests import factories

pytestmark = pytest.mark.django_db

FILE = """category,question,correct,wrong1,wrong2,wrong3
HISTORY,Who?,a,b,c,d
Tea,"Which
<b>one</b>?",a,b,c,d
"""
IMPORT = "/admin/quiz/question/import/"


@pytest.fixture
def run(tmp_path):
    def import_questions(text):
        (path := tmp_path / "questions.csv").write_text(text)
        call_command("import_questions", path, stdout=(out := StringIO()), stderr=out)
        return out.getvalue()

    return import_questions


@pytest.fixture
def admin(as_):
    return as_(factories.person(is_staff=True, is_superuser=True))


def sizes():
    return {category.name: category.questions.count() for category in Category.objects.all()}


def test_the_sites_own_questions_are_loaded_once():
    assert sizes() == {"History": 30, "Science": 30}
    assert Question.objects.filter(model_written=True).exclude(explanation="").count() == 60
    Category.objects.get(name="Science").delete()
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    assert sizes() == {"History": 30}


def test_importing_twice_adds_nothing_and_keeps_edits(run):
    assert run(FILE) == "“Tea” is a new category.\n2 added, 0 unchanged\n"
    assert run(FILE) == "0 added, 2 unchanged\n"
    question = Question.objects.get(question="Which\n<b>one</b>?")
    question.question = "Which one?"
    question.save()
    assert run(FILE).startswith("Line 3: The bank has another version")
    assert sizes() == {"History": 31, "Science": 30, "Tea": 1}


def test_one_bad_row_stops_everything(run):
    with pytest.raises(CommandError, match=r"Nothing was imported.*\nLine 5: "):
        run(FILE + "Tea,Why?,a")
    assert sizes() == {"History": 30, "Science": 30}


def test_a_missing_file_is_reported(tmp_path):
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("import_questions", tmp_path / "none.csv")


def test_an_admin_uploads_a_file(admin, as_):
    def upload(client, text):
        file = SimpleUploadedFile("questions.csv", text.encode("utf-16"))
        return client.post(IMPORT, {"file": file}, follow=True)

    assert IMPORT in admin.get("/admin/quiz/question/").text
    assert upload(as_(factories.person(is_staff=True)), FILE).status_code == 403
    assert "Line 5: " in upload(admin, FILE + "Tea,Why?,a").text
    assert "2 added, 0 unchanged" in upload(admin, FILE).text


def test_the_admins_forms_refuse_doubles(admin):
    old = Question.objects.first()
    fields = {"category": old.category_id, "correct": "a", "wrong1": "b", "wrong2": "c"}

    def add(**more):
        return admin.post("/admin/quiz/question/add/", fields | more, follow=True).text

    assert "has that question already" in add(question=old.question.upper(), wrong3="d")
    assert "must all differ" in add(question="New?", wrong3="A")
    assert "required" in add(question="New?", wrong3="d", category="")
    assert "added successfully" in add(question="New?", wrong3="d")
    assert "name already" in admin.post("/admin/quiz/category/add/", {"name": "history"}).text
