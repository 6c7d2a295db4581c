from email.header import decode_header, make_header
from email.utils import getaddresses

import pytest

from accounts.models import Club
from games.clubhouse import checklist
from tests import servers
from tests.games.clubhouse.test_logo import plain, upload
from tests.games.clubhouse.test_pages_and_news import write
from tests.games.moderation.forms import Form


def done():
    return [step.name for step in checklist.of(Club.get()).steps if step.is_done]


def send_test(admin, **fields):
    fields["to"] = "me@example.org"
    return admin.post("/admin/setup/test-mail/", fields, follow=True).text


def test_each_step_ticks_itself(server, admin, take):
    assert "Open the checklist" in admin.get("/").text
    assert "0 of 8 steps done" in admin.get("/admin/").text
    for step in checklist.of(Club.get()).steps:
        assert admin.get(step.url.partition("#")[0]).status_code == 200
    settings = {"name": "Moss", "sign_up": "open"}
    for act, ticked in [
        (lambda: take(admin, "settings", **settings), {"name", "sign-up"}),
        (lambda: take(admin, "settings", **settings, welcome="Hello"), {"welcome"}),
        (lambda: upload(admin, plain()), {"logo"}),
        (lambda: send_test(admin), {"mail"}),
        (lambda: write(admin, "rules", published="on"), {"rules"}),
        (lambda: take(admin, "invite"), {"members"}),
        (lambda: admin.post("/competitions/new/okiya/"), {"season"}),
    ]:
        before = set(done())
        act()
        assert set(done()) - before == ticked
    assert "Your club is ready" in admin.get("/admin/").text
    assert "Open the checklist" not in admin.get("/").text


def test_the_step_that_publishes_the_house_rules_leaves_no_draft(admin):
    (step,) = (step for step in checklist.of(Club.get()).steps if step.name == "rules")
    Form(admin, step.url).send(body="Be kind")
    assert done() == ["rules"]


def test_it_is_for_admins_and_can_be_hidden(admin, moderator):
    def is_shown(client):
        return ["Set up your club" in client.get(page).text for page in ("/", "/admin/")]

    assert is_shown(moderator) == [False, False]
    admin.post("/admin/setup/checklist/")
    assert is_shown(admin) == [False, False]
    admin.post("/admin/setup/checklist/", {"show": "yes"})
    assert is_shown(admin) == [True, True]


def test_without_mail_the_test_says_so_and_is_not_counted(admin, mailoutbox):
    assert "E-mail is not set up" in send_test(admin)
    assert (mailoutbox, checklist.of(Club.get()).total) == ([], 7)


@pytest.mark.parametrize(
    ("command", "reply", "verdict"),
    [
        ("DATA", "250 2.0.0 Queued as 4F2", "accepted the e-mail"),
        ("RCPT", "550 5.1.1 No such user", "this address does not exist"),
        ("MAIL", "530 5.7.0 Log in first", "Check EMAIL_URL"),
        ("DATA", "451 4.3.0 Busy", "may be temporary"),
    ],
)
def test_the_test_mail_reports_what_the_server_said(server, admin, command, reply, verdict):
    server.replies[command] = reply
    page = send_test(admin)
    assert (f"<samp>{reply}</samp>" in page, verdict in page) == (True, True)
    assert ("mail" in done()) == reply.startswith("250")


@pytest.mark.parametrize(
    ("setting", "name", "shown"),
    [
        ("club@example.org", "Cercle des Érables d’Orléans", "Cercle des Érables d’Orléans"),
        ("club@example.org", 'Go, "Moss" <a@b.test>\n\\', 'Go, "Moss" <a@b.test> \\'),
        ("club@example.org", "囲碁" * 15, "囲碁" * 15),
        ("Games <club@example.org>", "Moss", "Games"),
    ],
)
def test_mail_is_from_the_club_unless_the_host_named_a_sender(
    server, admin, settings, setting, name, shown
):
    settings.DEFAULT_FROM_EMAIL = setting
    Club.objects.update_or_create(pk=1, defaults={"name": name})
    send_test(admin)
    (mail,) = server.taken
    # Python's newer parser puts a space between the parts of a long encoded name.
    ((encoded, address),) = getaddresses([dict(mail.raw_items())["From"]])
    assert (str(make_header(decode_header(encoded))), address) == (shown, "club@example.org")


def test_a_server_that_has_gone_takes_the_tick_away(server, admin, settings):
    send_test(admin)
    assert ([mail["Subject"] for mail in server.taken], done()) == (
        ["Okiya: Test e-mail"],
        ["mail"],
    )
    settings.EMAIL_PORT = servers.free_port()
    assert "Connection refused" in send_test(admin)
    assert done() == []


def test_a_double_click_sends_one_test_mail_and_shows_its_answer_once(server, admin):
    admin.post("/admin/setup/test-mail/", {"to": "me@example.org", "form_id": "1"})
    assert "accepted the e-mail" in send_test(admin, form_id="1")
    assert len(server.taken) == 1
    assert "accepted the e-mail" not in admin.get("/admin/setup/test-mail/").text


def test_mail_that_goes_to_no_server_does_not_pass(admin, settings):
    settings.SENDS_MAIL = True
    assert "written, but not sent" in send_test(admin)
    assert done() == []
