import html
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.core.management.sql import emit_post_migrate_signal

from games.study.quiz.models import Category, Question
from games.tables.tasks import clear_out
from tests import factories
from tests.games.tables.books import book, saved

pytestmark = pytest.mark.django_db

FILE = """category,question,correct,wrong1,wrong2,wrong3
HISTORY,Who?,a,b,c,d
Tea,"Which
<b>one</b>?",a,b,c,d
"""
READ = "The file was read as ascii.\n"
IMPORT = "/admin/quiz/question/import/"


@pytest.fixture
def run(tmp_path):
    def import_questions(text, *options, saved_as="utf-8"):
        (path := tmp_path / "questions.csv").write_text(text, saved_as)
        out, notes = StringIO(), StringIO()
        call_command("import_questions", path, *options, stdout=out, stderr=notes)
        assert re.fullmatch(r"\d+ added, \d+ unchanged\n", out.getvalue())
        return notes.getvalue() + out.getvalue()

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
    assert run(FILE) == f"{READ}“Tea” is a new category.\n2 added, 0 unchanged\n"
    assert run(FILE) == f"{READ}0 added, 2 unchanged\n"
    question = Question.objects.get(question="Which\n<b>one</b>?")
    question.question = "Which one?"
    question.save()
    assert run(FILE).startswith(f"{READ}Line 3: The quiz already has another version")
    assert sizes() == {"History": 31, "Science": 30, "Tea": 1}


def test_one_bad_row_stops_everything(run):
    with pytest.raises(CommandError, match=r"Nothing was imported.*\nLine 5: "):
        run(FILE + "Tea,Why?,a")
    assert sizes() == {"History": 30, "Science": 30}


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(run):
    text = FILE.replace("Who?", "80 °C?")
    tried = run(text, "--dry-run", saved_as="mac_roman")
    assert re.search(r"read as cp1252.* line 2 .*80 ¡C.*\n.*--encoding", tried)
    assert sizes() == {"History": 30, "Science": 30}
    assert "read as mac-roman" in run(text, "--encoding", "macintosh", saved_as="mac_roman")
    assert Question.objects.filter(question="80 °C?").exists()
    for name in "klingon", "hex":
        with pytest.raises(CommandError, match="is not an encoding"):
            run(text, "--encoding", name)


def test_a_row_that_seems_cut_in_two_gets_a_note(run):
    said = run(
        "category,question,correct,wrong1,wrong2,wrong3,explanation\n"
        "Edo,In 1603, who became shogun?,Ieyasu,Hideyoshi,Nobunaga,Mitsunari"
    )
    assert re.search("Line 2: .*right answer is “who became shogun", said)


def test_a_missing_file_is_reported(tmp_path):
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("import_questions", tmp_path / "none.csv")


def test_a_post_of_the_file_alone_imports_it(admin, as_):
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
    assert "must all differ" in add(question="New?", wrong3="a")
    assert "required" in add(question="New?", wrong3="d", category="")
    assert "added successfully" in add(question="New?", wrong3="d")
    assert "name already" in admin.post("/admin/quiz/category/add/", {"name": "history"}).text


def previewed(admin, content):
    file = SimpleUploadedFile("questions.csv", content)
    return admin.post(IMPORT, {"file": file, "preview": "1"}).url


def test_an_admin_sees_the_rows_changes_the_encoding_and_imports_once(admin):
    address = previewed(admin, FILE.replace("Who?", "80 °C?").encode("mac_roman"))
    page = admin.get(address).text
    assert "read as cp1252" in page
    assert "&lt;b&gt;one" in page
    # Import, pressed with another encoding than the one shown, only shows that one.
    address = admin.post(address, {"encoding": "mac-roman", "save": "1"}).url
    assert ">80 °C?<" in admin.get(address).text
    assert sizes() == {"History": 30, "Science": 30}

    def save():
        return admin.post(address, {"encoding": "mac-roman", "save": "1"}, follow=True).text

    assert "2 added, 0 unchanged" in save()
    Question.objects.get(question="80 °C?").delete()
    assert "imported already" in save()
    assert sizes() == {"History": 30, "Science": 30, "Tea": 1}


def test_a_file_that_is_refused_is_kept_for_another_encoding(admin):
    address = previewed(admin, FILE.replace("Who?", "Café?").encode("cp1252"))
    wrong = admin.post(address, {"encoding": "utf-8"}).url
    assert "Line 2: " in admin.post(wrong, {"encoding": "utf-8", "save": "1"}).text
    assert "2 added" in admin.post(address, {"encoding": "", "save": "1"}, follow=True).text
    assert "no longer kept" in admin.get(f"{IMPORT}?upload=x", follow=True).text


def test_a_stale_question_form_overwrites_nothing(admin):
    question = Question.objects.first()
    address = f"/admin/quiz/question/{question.pk}/change/"
    page = admin.get(address)
    shown = html.unescape(re.search('name="shown_values" value="(.*?)"', page.text)[1])
    fields = page.context["adminform"].form.initial | {"shown_values": shown}
    Question.objects.filter(pk=question.pk).update(correct="Newer")
    admin.post(address, fields | {"wrong1": "Mine"})
    question.refresh_from_db()
    assert (question.correct, question.wrong1) == ("Newer", "Mine")


def test_a_workbook_is_imported_in_the_admin_and_by_the_command(admin, tmp_path):
    content = saved(book(FILE.split()[0].split(","), ("Edo", "When, then?", 1603, 1, 2.5, 0)))
    address = previewed(admin, content)
    assert "Encoding" not in admin.get(address).text
    assert "1 added, 0 unchanged" in admin.post(address, {"save": "1"}, follow=True).text
    assert Question.objects.get(category__name="Edo").answers == ("1603", "1", "2.5", "0")
    (path := tmp_path / "questions.xlsx").write_bytes(content)
    call_command("import_questions", path, stdout=(out := StringIO()), stderr=StringIO())
    assert out.getvalue() == "0 added, 1 unchanged\n"


def test_a_file_that_is_never_imported_is_kept_for_a_day(time, admin):
    address = previewed(admin, FILE.encode())
    for said in "Nothing is saved yet", "no longer kept":
        time.passes(timedelta(hours=13))
        clear_out()
        assert said in admin.get(address, follow=True).text
