from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from accounts import guests
from accounts.models import Announcement, Notice, User
from accounts.notifications.push import sending
from accounts.tasks import deliver_mail
from games.clubhouse import announcements, logos
from games.clubhouse.models import Article
from games.moderation.models import Action
from tests import factories
from tests.accounts.test_outbox import member
from tests.games.moderation.forms import Form

WRITE = "/admin/accounts/announcement/add/"
WORDS = {"subject": "Club night <3", "body": "It is on **Friday**. [Rules](/rules/)"}

pytestmark = pytest.mark.usefixtures("time")


def previewed(admin, **words):
    return Form(admin, WRITE, Form(admin, WRITE).send(**WORDS | words))


def reader(name, **choices):
    User.objects.filter(pk=member(name).pk).update(**choices)


def test_each_member_gets_it_as_they_have_chosen(time, server, admin, boss):
    logos.replace(by=boss, logo=Image.new("RGBA", (8, 8), "red"))
    reader("now", mailed_at=boss.date_joined)  # other news would wait for an hour
    reader("digest", mailing="digest", language="fr")
    reader("never", mailing="never")
    reader("suspended", is_active=False)
    guests.create()

    preview = previewed(admin)
    assert announcements.audience() == announcements.Audience(4, 1, 1, 0)
    assert all(words in preview.text for words in ("Send to 4 members", "2 members will get no"))
    assert not Announcement.objects.exists()
    preview.send(send="yes")
    told = Notice.objects.values_list("player__username", flat=True)
    assert set(told) == {"boss", "now", "digest", "never"}

    deliver_mail()
    [mail] = server.taken
    assert (mail["To"], mail["Subject"]) == ("now@example.org", "Okiya: Club night <3")
    assert WORDS["body"] in mail.get_body("plain").get_content()
    html = mail.get_body("html").get_content()
    assert '<strong>Friday</strong>. <a href="https://okiya.test/rules/">' in html
    assert all(part in html for part in ("night &lt;3", "https://okiya.test/logo/logo.png?v="))

    time.passes(timedelta(days=1))
    deliver_mail()
    [digest] = server.taken[1:]
    text = digest.get_body("plain").get_content()
    assert ("Message du club\xa0: Club night <3" in text, WORDS["body"] in text) == (True, True)


def test_it_is_sent_once_from_a_double_click_or_a_second_tab(admin, maple):
    first, second = previewed(admin), previewed(admin)
    for form in first, first, second:
        assert form.send(send="yes").status_code == 302
    assert "already been sent" in admin.get("/admin/").text
    assert (maple.notices.count(), Action.objects.get().detail) == (1, WORDS["subject"])


def test_going_back_to_edit_keeps_the_text(admin):
    assert f"{WORDS['body']}</textarea>" in previewed(admin).send(edit="yes").text


def test_it_is_new_until_it_has_been_read(boss, as_, maple):
    address = announcements.send(by=boss, **WORDS).get_absolute_url()
    assert address in as_(maple).get("/notices/").text
    assert not maple.notices.get().seen
    assert "<strong>Friday</strong>" in as_(maple).get(address).text
    assert maple.notices.get().seen


def test_a_push_has_its_first_words(time, push_service, boss, as_, maple):
    phone = push_service.subscribe_client(as_(maple))
    assert announcements.audience().by_push == 1
    announcements.send(by=boss, **WORDS)
    time.passes(timedelta(seconds=10))
    for service in settings.PUSH_SERVICES:
        sending.send_due(service)
    assert [message["body"] for message in phone.messages] == ["It is on Friday. Rules"]


def test_deleting_it_stops_the_mail_that_has_not_left(server, admin, boss):
    member("now")
    announcement = announcements.send(by=boss, **WORDS)
    admin.post(f"/admin/accounts/announcement/{announcement.pk}/delete/", {"post": "yes"})
    deliver_mail()
    assert (server.taken, Notice.objects.count()) == ([], 0)


def test_300_members_cost_few_queries(boss):
    User.objects.bulk_create(User(username=f"member{number}") for number in range(300))
    with CaptureQueriesContext(connection) as queries:
        announcements.send(by=boss, **WORDS)
    assert (Notice.objects.count(), len(queries) < 25) == (301, True)


def test_publishing_news_offers_to_send_it(admin):
    factories.person()
    Form(admin, "/admin/clubhouse/article/add/").send(title="Cup", body="Come", published="on")
    offer = f"{WRITE}?article={Article.objects.get().pk}"
    assert f'<a href="{offer}">' in admin.get("/admin/clubhouse/article/").text
    assert admin.get(offer).context["form"].initial == {"subject": "Cup", "body": "Come"}
