import re
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.tasks import deliver_mail

FRENCH = "Nom;Prénom;Courriel\nDupont;Zoé;Zoe@Example.org\nMartin;Léo;leo@example.org\n"


@pytest.fixture
def run(db, tmp_path):
    """Imports this text by the command, and returns its notes and its last line."""

    def import_members(text=FRENCH, *options):
        (path := tmp_path / "members.csv").write_text(text, "utf-8")
        out, notes = StringIO(), StringIO()
        call_command("import_members", path, *options, stdout=out, stderr=notes)
        assert re.fullmatch(r"\d+ invited, \d+ unchanged\n", out.getvalue())
        return notes.getvalue() + out.getvalue()

    return import_members


@pytest.fixture
def sent(settings, mailoutbox):
    """Turns mail on. `sent()` delivers the outbox, and returns the new mails by address."""
    settings.SENDS_MAIL = True
    settings.SITE_URL = "https://okiya.test"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"

    def deliver():
        mailoutbox.clear()
        deliver_mail()
        mails = {mail.to[0]: mail for mail in mailoutbox}
        assert len(mails) == len(mailoutbox)
        return mails

    return deliver
