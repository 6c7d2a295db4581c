"""Double clicks, and moderators whose pages have gone stale."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from threading import Barrier

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.utils import timezone

from accounts.models import Club, Invitation, User
from games.moderation.admin.measures import page_of
from games.moderation.models import Action, Report
from tests import factories
from tests.factories import OPENER_LINE, SLOW, fresh
from tests.games.moderation.forms import Form

WHY = {"reason": "Because"}
LATER = str(timezone.localdate() + timedelta(days=3000))
PASSWORDS = {"password1": "another-path-7", "password2": "another-path-7"}
threads = pytest.mark.django_db(transaction=True)


def at_once(*forms, **typed):
    start = Barrier(len(forms))

    def send(form):
        start.wait()
        try:
            return form.send(**typed)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(forms)) as pool:
        return list(pool.map(send, forms))


def link(page, label):
    return unescape(re.search(rf'href="([^"]+)">{label}<', page.text)[1])


@threads
def test_every_form_that_is_sent_twice_at_once_acts_once(as_, boss, maple, iris):
    running = factories.match(maple, iris, "c4 b3", SLOW)
    won, _ = (factories.match(maple, iris, OPENER_LINE) for _ in range(2))
    report = Report.objects.create(reporter=iris, player=maple, reason="name")
    steps = [
        (page_of(running, "extend"), {"days": 2}),
        (page_of(won, "annul"), {}),
        (page_of(report, "close"), {}),
        (page_of(Invitation.objects.create(), "revoke"), {}),
        *((f"/admin/club/{slug}/", {}) for slug in ("invite", "pause", "resume")),
        ("/admin/club/banner/", {"banner": "Hello"}),
        ("/admin/club/remove-banner/", {}),
        ("/admin/club/settings/", {"name": "Moss"}),
        (page_of(maple, "mute"), {"until": LATER}),
        (page_of(maple, "rename"), {"name": "momiji"}),
        *((page_of(maple, slug), {}) for slug in ("warn", "unmute", "annul-wins", "reset-link")),
        *((page_of(maple, slug), {}) for slug in ("appoint", "dismiss", "suspend", "restore")),
        (page_of(maple), {"is_program": "on"}),
        (f"/admin/accounts/user/{maple.pk}/password/", PASSWORDS),
        ("/admin/accounts/user/add/", {"username": "may", **PASSWORDS}),
        (page_of(maple, "erase"), {}),
    ]
    admin = as_(boss)
    for done, (url, typed) in enumerate(steps, 1):
        form = Form(admin, url)
        answers = at_once(form, form, **WHY, **typed)
        assert Action.objects.count() + LogEntry.objects.count() == done, url
        assert not any("errornote" in answer.text for answer in answers), url
        assert max(answer.status_code for answer in answers) == 302, url


def test_two_more_days_do_not_become_four(moderator, maple, iris):
    match = factories.match(maple, iris, "c4 b3", SLOW)
    form = Form(moderator, page_of(match, "extend"))
    first, second = (form.send(days=2, **WHY) for _ in range(2))
    assert fresh(match).deadline == match.deadline + timedelta(days=2)
    assert first.url == second.url == page_of(match)


def test_a_reset_link_is_shown_to_a_repeat_for_ten_minutes(time, admin, maple):
    form = Form(admin, page_of(maple, "reset-link"))
    made = re.search(r'readonly value="([^"]+)"', form.send(**WHY).text)[1]
    again = form.send(**WHY).url
    assert made in admin.get(again).text
    time.passes(timedelta(minutes=10))
    assert "no longer shown" in admin.get(again, follow=True).text
    assert Action.objects.count() == 1


@threads
@pytest.mark.parametrize("slug", ["warn", "mute", "suspend", "extend"])
def test_of_two_moderators_at_once_one_acts(admin, moderator, maple, iris, slug):
    row = factories.match(maple, iris, "c4 b3", SLOW) if slug == "extend" else maple
    forms = [Form(each, page_of(row, slug)) for each in (admin, moderator)]
    answers = at_once(*forms, until=LATER, **WHY)
    assert sorted(answer.status_code for answer in answers) == [200, 302]
    assert Action.objects.count() == 1


def test_a_stale_form_says_what_was_done_and_can_be_sent_again(admin, moderator, take, maple):
    form = Form(moderator, page_of(maple, "suspend"))
    take(admin, "suspend", maple, reason="Engine help")
    answer = form.send(reason="Stalling", until=LATER)
    assert all(words in answer.text for words in ("Engine help", "Stalling", "Nothing was done"))
    assert not User.objects.get(pk=maple.pk).suspended_until
    Form(moderator, form.url, answer).send(reason="Stalling")
    assert User.objects.get(pk=maple.pk).suspended_until


def test_a_button_on_a_stale_report_says_what_was_done(admin, moderator, take, maple, iris):
    take(admin, "warn", maple, reason="Long ago")
    report = Report.objects.create(reporter=iris, player=maple, reason="abuse")
    warn = link(moderator.get(page_of(report)), "Warn")
    assert "after you opened" not in moderator.get(warn).text
    take(admin, "warn", maple, reason="Be kind")
    take(admin, "close", report)
    page = moderator.get(warn).text
    assert all(words in page for words in ("after you opened", "Be kind", "Report closed"))
    assert "Long ago" not in page


def test_time_is_not_given_to_the_wrong_player(moderator, maple, iris):
    match = factories.match(maple, iris, "c4 b3", SLOW)
    form = Form(moderator, page_of(match, "extend"))
    moved = factories.play(match, "c3")
    answer = form.send(**WHY)
    assert all(words in answer.text for words in ("The turn has passed", "It is iris’s turn"))
    assert fresh(match).deadline == moved.deadline
    assert Form(moderator, form.url, answer).send(**WHY).status_code == 302


def test_stale_settings_keep_the_newer_ones(admin, take):
    form = Form(admin, "/admin/club/settings/")
    take(admin, "settings", name="Okiya", sign_up="closed")
    form.send(name="Moss", **WHY)
    assert (Club.get().name, Club.get().sign_up) == ("Moss", "closed")


@pytest.mark.parametrize("slug", ["banner", "remove-banner"])
def test_a_stale_page_leaves_a_newer_banner(admin, moderator, take, slug):
    take(admin, "banner", banner="Closed on Monday")
    form = Form(moderator, f"/admin/club/{slug}/")
    take(admin, "banner", banner="Closed on Tuesday")
    assert "Closed on Tuesday" in form.send(**WHY).text
    assert Club.get().banner == "Closed on Tuesday"


def test_acting_on_an_account_that_has_just_been_deleted_explains(admin, moderator, take, maple):
    form = Form(moderator, page_of(maple, "warn"))
    take(admin, "erase", maple)
    assert "has been deleted, so nothing was done" in form.send(**WHY).text
