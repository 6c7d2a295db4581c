"""From an invitation to a member, and what becomes of their real name."""

import json
import re
import smtplib
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage

from accounts import invitations
from accounts.models import Club, Invitation, Mail, SignUp, User
from accounts.tasks import clear_out
from okiya_site.common import personal_data
from tests.factories import PASSWORD

ZOE, LEO = "zoe@example.org", "leo@example.org"
LIST = "/admin/accounts/invitation/"


def link_in(mail):
    return re.search(r"https://okiya.test(/\S+)", mail.body)[1]


def invitation_of(address):
    return Invitation.objects.get(email=address)


def join(client, path, address=ZOE):
    fields = {"username": "zoe", "email": address, "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(path, fields).status_code == 302
    return User.objects.get(username="zoe")


def is_verified(member):
    return EmailAddress.objects.get(user=member).verified


def test_a_mailed_link_needs_only_a_username_and_a_password(time, client, run, sent):
    Club.objects.create(sign_up=SignUp.INVITATION, private=True, language="fr", welcome="A & B")
    run()
    mails = sent()
    assert "A & B" in mails[ZOE].body
    assert "A &amp; B" in mails[ZOE].alternatives[0].content
    assert "14 février 2030" in mails[ZOE].body
    page = client.get(link_in(mails[ZOE])).text
    assert f'value="{ZOE}"' in page
    assert "password2" not in page
    client.get(link_in(mails[LEO]))  # in another tab
    action = re.search(r'action="(/accounts/signup/[^"]*)"', page)[1]
    client.post(action, {"username": "zoe", "email": ZOE, "password1": PASSWORD})
    zoe = invitation_of(ZOE).used_by
    assert (zoe.real_name, zoe.shows_real_name, is_verified(zoe)) == ("Zoé Dupont", False, True)
    assert not sent()


@pytest.mark.parametrize("case", ["printed", "another's proof", "another address"])
def test_nothing_else_proves_an_address(client, run, sent, case):
    run()
    mails, path = sent(), invitations.path(invitation_of(ZOE))
    if case == "another's proof":
        path += "." + link_in(mails[LEO]).partition(".")[2]
    if case == "another address":
        zoe = join(client, link_in(mails[ZOE]), "other@example.org")
    else:
        zoe = join(client, path)
    assert (zoe.real_name, is_verified(zoe)) == ("Zoé Dupont", False)
    assert run().endswith("0 invited, 2 unchanged\n")


def test_without_the_link_the_name_waits_until_the_address_is_verified(client, admin, run, sent):
    run()
    zoe = join(client, "/accounts/signup/")
    assert zoe.real_name == ""
    assert "Joined without the link" in admin.get(LIST).text
    client.post(link_in(sent()[ZOE]))  # the only mail that she is sent, by now
    assert (User.objects.get(pk=zoe.pk).real_name, invitation_of(ZOE).used_by) == (
        "Zoé Dupont",
        zoe,
    )


def test_a_reminder_renews_and_reaches_only_those_who_are_awaited(
    time, client, admin, take, run, sent
):
    run("Email\n" + "\n".join([ZOE, LEO, "gone@example.org"]))
    first = sent()
    assert "nobody to remind" in admin.post(f"{LIST}remind/").text
    join(client, link_in(first[ZOE]))
    time.passes(timedelta(days=31))
    assert f"{LEO} has expired" in run()
    take(admin, "revoke", invitation_of("gone@example.org"))
    assert "Joined: 1. Not joined yet: 1." in admin.get(LIST).text
    for _ in range(2):
        admin.post(f"{LIST}remind/")
    [reminder] = sent().values()
    assert (reminder.to, reminder.subject[:9]) == ([LEO], "Reminder:")
    assert link_in(reminder) == link_in(first[LEO])
    assert list(Invitation.objects.usable()) == [invitation_of(LEO)]


def test_a_revoked_invitation_is_not_sent_but_can_be_made_anew(admin, take, run, sent):
    run()
    take(admin, "revoke", old := invitation_of(ZOE))
    assert list(sent()) == [LEO]
    assert "was revoked" in run()
    assert "used or revoked" in take(admin, "remind", old).text
    assert "already been invited" in take(admin, "invite", email=LEO).text
    take(admin, "invite", email=ZOE.upper(), real_name="Zoé")
    assert old.code not in link_in(sent()[ZOE])


def test_someone_who_is_invited_without_an_address_also_gets_their_real_name(client, admin, take):
    take(admin, "invite", real_name="Zoé Dupont")
    zoe = join(client, invitations.path(Invitation.objects.get()))
    assert zoe.real_name == "Zoé Dupont"
    assert "Zoé Dupont" in admin.get(LIST).text
    client.post("/accounts/name/", {"real_name": ""})
    assert "Zoé Dupont" not in admin.get(LIST).text


def test_an_address_that_does_not_exist_is_shown_and_not_reminded(admin, run, sent, monkeypatch):
    def send(message):
        raise smtplib.SMTPRecipientsRefused({message.to[0]: (550, b"5.1.1 No such user")})

    monkeypatch.setattr(EmailMessage, "send", send)
    run()
    sent()
    assert admin.get(LIST, {"status": "undeliverable"}).context["cl"].result_count == 2
    assert "nobody to remind" in admin.post(f"{LIST}remind/").text


@pytest.mark.parametrize(("host", "warned"), [("localhost:8000", True), ("testserver", False)])
def test_without_mail_there_is_a_sheet_to_print(client, admin, run, host, warned):
    assert "Print the invitations" in run()
    assert not Mail.objects.exists()
    join(client, invitations.path(invitation_of(ZOE)))
    page = admin.get(f"{LIST}print/", headers={"Host": host}).text
    assert f">http://{host}{invitations.path(invitation_of(LEO))}<" in page
    assert (page.count("data:image/svg"), "Zoé" in page) == (1, False)
    assert ("only on this computer" in page) == warned


def test_an_unused_invitation_is_forgotten(time, client, run):
    run()
    join(client, invitations.path(invitation_of(ZOE)))
    for days, left in (119, {ZOE, LEO}), (2, {ZOE}):
        time.passes(timedelta(days=days))
        clear_out()
        assert {each.email for each in Invitation.objects.all()} == left


def test_a_real_name_is_edited_exported_and_erased(client, run):
    run()
    zoe = join(client, invitations.path(invitation_of(ZOE)))
    assert 'value="Zoé Dupont"' in client.get("/accounts/").text
    assert "cannot be shown" in client.post("/accounts/name/", {"real_name": "a\x07"}).text
    client.post("/accounts/name/", {"real_name": " Zoé  D. ", "shows_real_name": "on"})
    data = json.loads(client.post("/accounts/data/").getvalue())
    assert (data["account"]["real_name"], data["preferences"]["shows_real_name"]) == (
        "Zoé D.",
        True,
    )
    assert data["invitations"][0]["email"] == ZOE
    assert str(invitation_of(ZOE)) == "Zoé D."
    personal_data.erase(zoe)
    assert (
        User.objects.get(pk=zoe.pk).real_name,
        [each.email for each in Invitation.objects.all()],
    ) == ("", [LEO])


def test_deleting_an_account_also_erases_the_invitation_that_it_never_used(client, run):
    run()
    personal_data.erase(join(client, "/accounts/signup/"))
    assert [each.email for each in Invitation.objects.all()] == [LEO]
