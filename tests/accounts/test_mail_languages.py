"""A mail is in its reader's language, whoever caused it."""

from datetime import UTC, datetime, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import translation

from accounts.models import Club, Mail, Mailing, User
from accounts.notifications import mailing, notices
from accounts.tasks import deliver_mail
from tests import factories
from tests.accounts.owning import NEW_PASSWORD, sign_up

pytestmark = pytest.mark.usefixtures("time", "with_mail")
ADDRESS = "maple@example.org"


@pytest.fixture
def maple(maple):
    User.objects.filter(pk=maple.pk).update(email=ADDRESS, language="fr", time_zone="Europe/Paris")
    EmailAddress.objects.create(user=maple, email=ADDRESS, verified=True, primary=True)
    return User.objects.get(pk=maple.pk)


def browser(language):
    return Client(headers={"Accept-Language": language})


def warn(player, **options):
    sentence = "A warning from a moderator: %(reason)s"
    notices.tell(player, notices.Kind.MODERATION, sentence, reason="Spam", **options)


def test_a_newcomer_is_asked_to_verify_in_their_browsers_language():
    sign_up(browser("fr-CA"), "iris@example.org", "iris")
    mail = Mail.objects.get()
    assert mail.subject == "Vérifiez votre adresse pour Okiya"
    assert "Vérifiez votre adresse\xa0: https://okiya.test/" in mail.text
    assert '<html lang="fr">' in mail.html
    assert "Vérifier mon adresse" in mail.html


@pytest.mark.parametrize(
    ("chosen", "last_seen", "sites", "subject"),
    [
        ("fr", "en-gb", "en-gb", "Choisissez un nouveau mot de passe pour Okiya"),
        ("", "fr", "en-gb", "Choisissez un nouveau mot de passe pour Okiya"),
        ("", "", "fr", "Choisissez un nouveau mot de passe pour Okiya"),
        ("en-gb", "fr", "fr", "Set a new password for Okiya"),
    ],
)
@pytest.mark.parametrize("askers", ["en", "fr"])
def test_a_reset_follows_the_owner_and_not_who_asks(
    maple, askers, chosen, last_seen, sites, subject
):
    Club.objects.create(language=sites)
    User.objects.filter(pk=maple.pk).update(language=chosen, browser_language=last_seen)
    browser(askers).post("/accounts/password/reset/", {"email": ADDRESS})
    assert Mail.objects.get().subject == subject


@pytest.mark.parametrize(
    ("admins", "owners", "subject", "sentence"),
    [
        (
            "en-gb",
            "fr",
            "Okiya : Votre mot de passe a été modifié",
            "Ce message concerne le compte",
        ),
        ("fr", "en-gb", "Okiya: Your password was changed", "This is about the account"),
    ],
)
def test_an_alert_is_not_in_the_admins_language(as_, maple, admins, owners, subject, sentence):
    User.objects.filter(pk=maple.pk).update(language=owners)
    boss = factories.person(is_staff=True, is_superuser=True, language=admins)
    typed = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    as_(boss).post(f"/admin/accounts/user/{maple.pk}/password/", typed)
    mail = Mail.objects.get()
    assert mail.subject == subject
    assert mail.text.startswith(sentence)
    assert subject.partition(": ")[2] + "." in mail.text
    assert f'<html lang="{owners}">' in mail.html


def test_a_notice_has_its_readers_dates(maple, time, mailoutbox):
    warn(maple, deadline=datetime(2030, 1, 18, 12, tzinfo=UTC))
    time.passes(notices.GRACE)
    deliver_mail()
    [mail] = mailoutbox
    assert mail.subject == "Okiya : Avertissement d’un modérateur : Spam"
    for body in mail.body, mail.alternatives[0].content:
        assert "À jouer avant le vendredi 18 janvier à 13:00 CET." in body
        assert "Se désabonner" in body


@pytest.mark.parametrize(("count", "ending"), [(2, "(et 1 autre)"), (3, "(et 2 autres)")])
def test_a_digest_counts_in_its_readers_grammar(maple, time, mailoutbox, count, ending):
    maple.mailing = Mailing.DIGEST
    maple.save()
    for _ in range(count):
        warn(maple)
    time.passes(timedelta(days=1))
    deliver_mail()
    [mail] = mailoutbox
    assert mail.subject.endswith(ending)


def test_a_waiting_mail_follows_a_change_of_language(maple, time, mailoutbox):
    with translation.override("fr"):
        warn(maple)
    time.passes(notices.GRACE)
    mailing.mail_notices(maple.pk)
    User.objects.filter(pk=maple.pk).update(language="en-gb")
    deliver_mail()
    assert [mail.subject for mail in mailoutbox] == ["Okiya: A warning from a moderator: Spam"]
