import csv
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import translation

from accounts import guests, social
from accounts.models import Club, Invitation, Mail, SignUp, User
from games.moderation.models import Action
from games.moderation.roster import importer
from games.tables.delimited import Text
from games.tables.models import Upload
from okiya_site.common.spreadsheets import as_text, from_text
from tests import factories
from tests.games.moderation.roster.conftest import FRENCH
from tests.games.tables.books import book, saved

IMPORT = "/admin/accounts/invitation/import/"
USERS = "/admin/accounts/user/"


def invited():
    return dict(Invitation.objects.values_list("email", "real_name"))


def test_importing_twice_invites_nobody_twice(run, sent):
    assert "Will be invited: Zoé Dupont <zoe@example.org>" in run(FRENCH, "--dry-run")
    assert not invited()
    with translation.override("fr"):
        assert run().endswith("by e-mail, while the site is running.\n2 invited, 0 unchanged\n")
    assert run(FRENCH.upper()).endswith("\n0 invited, 2 unchanged\n")
    assert invited() == {"zoe@example.org": "Zoé Dupont", "leo@example.org": "Léo Martin"}
    assert sent().keys() == invited().keys()
    assert Action.objects.get().reason == "members.csv"


def test_members_and_repeated_addresses_are_skipped_with_a_note(run):
    factories.person(email="Leo@example.org")
    said = run(FRENCH + "ZOE;DUPONT;zoe@example.org\nDupont;Paul;zoe@example.org")
    assert "Line 4: zoe@example.org is also on line 2, and counts only once." in said
    assert "Line 5: Paul Dupont is not invited" in said
    assert said.endswith("1 invited, 3 unchanged\n")
    assert invited() == {"zoe@example.org": "Zoé Dupont"}


def test_one_bad_row_stops_everything(run):
    with pytest.raises(CommandError, match=r"Nothing was imported.*\nLine 4: .*\nLine 6: "):
        run(FRENCH + "A;B;c\nD;E;f@example.org\nG;H;")
    assert not invited()


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_invite_nobody_twice(sent, monkeypatch):
    both_looked, preview = threading.Barrier(2, timeout=10), importer.preview

    def look(source):
        report = preview(source)
        both_looked.wait()
        return report

    def run(text):
        try:
            return importer.import_members(Text(text), by=None, file_name="list", language="")
        finally:
            connection.close()

    monkeypatch.setattr(importer, "preview", look)
    with ThreadPoolExecutor(2) as threads:
        reports = sorted(map(str, threads.map(run, [FRENCH, FRENCH])))
    assert reports == ["0 invited, 2 unchanged", "2 invited, 0 unchanged"]
    assert (Invitation.objects.count(), Mail.objects.count()) == (2, 2)


def test_an_admin_previews_a_workbook_and_chooses_the_language(admin, sent):
    content = saved(book(["Club"], ["Nom", "Mail"], ["<b>Zoé", "zoe@example.org"]))
    file = SimpleUploadedFile("club.xlsx", content)
    address = admin.post(IMPORT, {"file": file, "preview": "1"}).url
    page = admin.get(address).text
    assert "&lt;b&gt;Zoé" in page
    assert "Invite 1 person" in page
    assert not invited()
    for said in "1 invited, 0 unchanged", "imported already":
        assert said in admin.post(address, {"save": "1", "language": "fr"}, follow=True).text
    assert not Upload.objects.exists()
    [mail] = sent().values()
    assert "Bonjour <b>Zoé," in mail.body
    assert "Bonjour &lt;b&gt;Zoé," in mail.alternatives[0].content


def test_nothing_is_mailed_until_sign_up_is_opened(admin, run, sent):
    Club.objects.create(sign_up=SignUp.CLOSED)
    assert "Sign-up is closed" in run()
    assert "Nothing was sent" in admin.post("/admin/accounts/invitation/remind/").text
    assert not sent()
    Club.objects.update(sign_up=SignUp.INVITATION)
    admin.post("/admin/accounts/invitation/remind/")
    assert [mail.subject for mail in sent().values()] == ["You are invited to join Okiya"] * 2


@pytest.mark.parametrize(("language", "separator"), [("en-gb", ","), ("fr", ";")])
def test_the_member_list_keeps_text_as_text_and_reads_back(time, admin, run, language, separator):
    names = {"007": "=1+1", "Mai-2": 'Émile "Mimi"; Zola', "TRUE": "'t Hooft", "zed": "@a"}
    for number, (username, real_name) in enumerate(names.items()):
        factories.person(username, real_name=real_name, email=f"{number}@example.org")
    User.objects.filter(username="boss").update(email="", language=language)
    guests.create()
    text = admin.get(f"{USERS}download/").getvalue().decode()
    assert text.startswith("\ufeff")
    _headings, *rows = csv.reader(text.splitlines(), delimiter=separator)
    assert {row[0]: row[1] for row in rows} == {
        "'007": "'=1+1",
        "'Mai-2": 'Émile "Mimi"; Zola',
        "'TRUE": "''t Hooft",
        "zed": "'@a",
        "boss": "",
    }
    assert rows[0][2:4] == ["0@example.org", "2030-01-15"]
    assert run(text).endswith("0 invited, 5 unchanged\n")
    User.objects.update(email="")
    run(text)
    assert list(invited().values()) == list(names.values())


@pytest.mark.parametrize("name", ["Zoé;=1+1;", "Zoé, +1,", 'Zoé;"@a"', "-Zoé,'=1", "Dupont, Zoé"])
def test_a_name_is_no_formula_in_a_spreadsheet_that_splits_at_the_other_separator(name):
    cells = re.split("[,;]", as_text(name))
    assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in cells)
    assert from_text(as_text(name)) == name


def test_a_file_whose_name_is_not_utf_8_is_imported(db, tmp_path):
    (path := tmp_path / os.fsdecode(b"adh\xe9rents.csv")).write_text("zoe@example.org")
    call_command("import_members", path)
    assert Action.objects.get().reason == "adh?rents.csv"


def test_who_is_new_and_who_has_drifted_away(time, as_, boss, maple, iris, pine):
    def listed(activity):
        page = as_(boss).get(USERS, {"activity": activity, "o": "3.0"})
        return [(str(user), user.last_active.day) for user in page.context["cl"].result_list]

    time.passes(timedelta(days=1))
    social.mark_present(iris.pk)
    time.passes(timedelta(days=31))
    factories.match(maple, iris, factories.OPENER_LINE.split()[0])
    social.mark_present(pine.pk)
    time.passes(timedelta(days=1))
    factories.person("newcomer", real_name="Zoé Dupont")
    assert listed("drifted") == [("iris", 16)]
    assert listed("new") == [("newcomer", 17)]
    assert listed("") == [("iris", 16), ("maple", 16), ("pine", 16), ("boss", 17), ("newcomer", 17)]
    assert as_(boss).get(USERS, {"q": "dupont"}).context["cl"].result_count == 1
