import re
from datetime import timedelta
from unittest import mock

import pytest

from accounts import social
from accounts.models import Club, Invitation
from games.matches import tasks
from games.moderation.models import Action, Report
from games.moderation.services import club
from tests import factories
from tests.factories import OPENER_LINE, SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")


def test_the_front_page(time, moderator, maple, iris):
    Club.objects.create(name="Moss Garden")
    for days in 11, 3, 0, 0:
        factories.match(maple, iris, OPENER_LINE)
        time.passes(timedelta(days=days))
    tasks.report_in("mail")
    time.passes_unserved(timedelta(minutes=5))
    tasks.report_in("sweep")
    social.mark_present(maple.pk)
    Report.objects.create(reporter=maple, player=iris, reason="name")

    page = moderator.get("/admin/")
    assert "<h1>Moss Garden</h1>" in page.text
    assert [page.context[each] for each in ("members", "online", "open_reports")] == [3, 1, 1]
    assert [day.matches for day in page.context["days"]] == [0] * 10 + [1, 0, 0, 2]
    assert [part.label for part in page.context["parts"] if part.alive] == ["Clocks and deadlines"]
    assert (page.text.count("Last answered"), page.text.count("No answer yet")) == (2, 2)


def test_extending_a_deadline(moderator, take, maple, iris, pine):
    match = factories.match(maple, iris, "c4 b3", SLOW)
    take(moderator, "extend", match, days=2)
    assert fresh(match).deadline == match.deadline + timedelta(days=2)
    live = factories.match(iris, pine)
    assert "correspondence match" in take(moderator, "extend", live, days=2).text
    assert (Action.objects.get().match, Action.objects.get().player) == (match, maple)


def test_pausing_correspondence_costs_no_time(time, moderator, take, maple, iris):
    match = factories.match(maple, iris, "c4 b3", SLOW)
    with mock.patch.object(club, "enqueue", lambda task: task()):
        take(moderator, "pause")
        assert "paused already" in take(moderator, "pause").text
        time.passes(timedelta(days=10))
        take(moderator, "resume")
    assert fresh(match).deadline == match.deadline + timedelta(days=10)
    assert [entry.kind for entry in Action.objects.all()] == ["resume", "pause"]


def test_the_banner_and_the_settings(admin, moderator, take):
    take(moderator, "banner", banner="Closed on Monday")
    take(admin, "settings", name="Okiya", sign_up="closed")
    assert (Club.get().banner, Club.get().sign_up) == ("Closed on Monday", "closed")
    take(moderator, "remove-banner")
    assert (Club.get().banner, Action.objects.count()) == ("", 3)


def test_the_settings_need_no_reason_and_are_logged_in_the_sites_language(admin, take):
    chosen = {"name": "Moss", "sign_up": "open", "language": "en-gb", "reason": ""}
    admin.cookies["django_language"] = "fr"
    take(admin, "settings", **chosen, welcome="Hello\r\nall", private="on")
    assert (Club.get().welcome, Club.get().private) == ("Hello\nall", True)
    assert Action.objects.get().detail == (
        "site name: Moss · welcome text: Hello\nall · members only: yes"
    )
    take(admin, "settings", **chosen | {"language": "fr"}, welcome="")
    assert (Club.get().welcome, Club.get().private, Club.get().language) == ("", False, "fr")


def test_settings_from_an_older_page_leave_the_newer_fields_alone(admin, take):
    Club.objects.create(welcome="Hello", private=True, language="fr")
    take(admin, "settings", name="Moss", sign_up="open")
    site = Club.get()
    assert (site.name, site.welcome, site.private, site.language) == ("Moss", "Hello", True, "fr")


def test_an_invitation_is_copied_and_revoked(moderator, take):
    page = take(moderator, "invite", note="Aunt May").url
    invitation = Invitation.objects.get()
    link = re.search(r'readonly value="([^"]+)"', moderator.get(page).text)[1]
    assert link == f"http://testserver/accounts/signup/?invitation={invitation.code}"
    assert (invitation.note, invitation.real_name) == ("Aunt May", "")
    take(moderator, "revoke", invitation)
    assert invitation.code not in moderator.get(page).text


def test_invitations_are_made_only_with_a_reason(moderator, take):
    page = take(moderator, "invite").url
    for url in page, "/admin/accounts/invitation/add/":
        assert moderator.post(url, {"_saveasnew": ""}).url == "/admin/club/invite/"
    assert Invitation.objects.count() == 1


@pytest.mark.parametrize(("host", "warned"), [("localhost:8000", True), ("testserver", False)])
def test_a_link_that_is_only_local_says_so(admin, take, maple, host, warned):
    admin.defaults["HTTP_HOST"] = host
    for page in admin.get(take(admin, "invite").url), take(admin, "reset-link", maple):
        assert ("only on this computer" in page.text) == warned


def test_an_invitation_is_spent_even_while_anyone_may_sign_up(client):
    invitation = Invitation.objects.create()
    passwords = {"password1": factories.PASSWORD, "password2": factories.PASSWORD}
    client.post(f"/accounts/signup/?invitation={invitation.code}", {"username": "may"} | passwords)
    invitation.refresh_from_db()
    assert invitation.used_by.username == "may"


@pytest.mark.parametrize("sign_up", ["open", "invitation", "closed"])
def test_inviting_while_sign_up_is_closed_warns(moderator, take, sign_up):
    Club.objects.create(sign_up=sign_up)
    for page in "/admin/club/invite/", take(moderator, "invite").url:
        assert ("Sign-up is closed" in moderator.get(page).text) == (sign_up == "closed")
