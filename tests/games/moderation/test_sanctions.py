from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from allauth.mfa.models import Authenticator

from accounts.models import RetiredName, User
from games.matches import chat, outages
from games.moderation import tasks
from games.moderation.models import Action
from games.moderation.services import leavers, players
from tests import factories
from tests.factories import SLOW, fresh

pytestmark = pytest.mark.usefixtures("time")


def logged():
    return list(Action.objects.order_by("pk").values_list("kind", "by__username"))


def test_nothing_is_done_without_a_reason(moderator, take, maple):
    assert moderator.get(f"/admin/accounts/user/{maple.pk}/suspend/").status_code == 200
    for reason in "", "  \n", "x" * 501, "a\0b":
        assert "reason" in take(moderator, "suspend", maple, reason=reason).context["form"].errors
    assert User.objects.get(pk=maple.pk).is_active
    assert not logged()


def test_a_warning_is_told_logged_and_found(moderator, take, maple, iris):
    take(moderator, "warn", maple, reason="100% rude %(name)s")
    take(moderator, "warn", iris)
    notice = maple.notices.get(kind="moderation")
    assert str(notice) == "A warning from a moderator: 100% rude %(name)s"
    assert "100% rude" in moderator.get(f"/admin/accounts/user/{maple.pk}/change/").text
    for query in {"q": "maple"}, {"q": "rude"}, {"player": maple.pk}:
        [entry] = moderator.get("/admin/moderation/action/", query).context["cl"].result_list
        assert (entry.kind, entry.by.username, entry.player) == ("warn", "warden", maple)


def test_not_even_a_superuser_can_rewrite_the_log(admin, take, maple):
    take(admin, "warn", maple)
    pk = Action.objects.get().pk
    for path in f"{pk}/change/", f"{pk}/delete/", "add/":
        assert admin.post(f"/admin/moderation/action/{path}").status_code == 403


def test_muting_and_unmuting(moderator, take, maple, iris):
    match = factories.match(maple, iris, clock=SLOW)
    take(moderator, "mute", maple, reason="Insults", until="2030-01-20")
    assert "Insults" in chat.why_silent(fresh(match).seat_of(maple.pk))
    take(moderator, "unmute", maple)
    assert not chat.why_silent(fresh(match).seat_of(maple.pk))
    assert "is not muted" in take(moderator, "unmute", maple).text
    assert logged() == [("mute", "warden"), ("unmute", "warden")]


@pytest.mark.parametrize("until", ["", "2030-01-15", "9999-12-31", "soon"])
def test_a_mute_ends_on_a_day_to_come(moderator, take, maple, until):
    assert "until" in take(moderator, "mute", maple, until=until).context["form"].errors


def test_a_suspension_ends_when_due(moderator, take, time, maple, iris):
    take(moderator, "suspend", maple, reason="Stalling", until="2030-01-17")
    take(moderator, "suspend", iris)
    time.passes(timedelta(days=1))
    tasks.end_suspensions()
    maple.refresh_from_db()
    assert (maple.is_active, maple.suspension_reason) == (False, "Stalling")
    assert maple.suspended_until == datetime(2030, 1, 17, tzinfo=UTC)

    time.passes(timedelta(days=1))
    tasks.end_suspensions()
    tasks.end_suspensions()
    maple.refresh_from_db()
    assert (maple.is_active, maple.suspended_until, maple.suspension_reason) == (True, None, "")
    assert not User.objects.get(pk=iris.pk).is_active
    assert logged()[2:] == [("restore", None)]


def test_the_sweep_finishes_a_suspension_that_was_cut_short(warden, time, maple, iris, pine):
    match, other = (factories.match(each, iris, "c4 b3", SLOW) for each in (maple, pine))
    with mock.patch.object(leavers, "clear_of"):
        players.suspend(by=warden, player=maple, reason="Engine")
    assert fresh(match).is_playing
    last_beat = outages.last()
    time.passes_unserved(timedelta(hours=1))
    tasks.end_suspensions()
    assert (fresh(match).ending, match.rating_changes.count()) == ("called_off", 0)
    assert fresh(other).is_playing
    assert outages.last() == last_beat  # a worker does not vouch for the web


def test_renaming(moderator, take, maple, iris):
    RetiredName.of("gone").save()
    for name in "IRIS", "Gone", "tengu", "Deleted.1":
        assert take(moderator, "rename", maple, name=name).context["form"].errors
    take(moderator, "rename", maple, name="momiji")
    assert "to momiji" in str(maple.notices.get())
    assert Action.objects.get().detail == "maple → momiji"


def test_resetting_a_second_factor(moderator, take, maple, iris):
    for user, kind in (maple, "totp"), (maple, "recovery_codes"), (iris, "totp"):
        Authenticator.objects.create(user=user, type=kind, data={})
    take(moderator, "reset-second-factor", maple)
    assert Authenticator.objects.get().user == iris
    assert "two-factor" in str(maple.notices.get())
    assert logged() == [("reset_factor", "warden")]


def test_a_measure_leads_back_only_to_this_site(moderator, maple):
    page = f"/admin/accounts/user/{maple.pk}/"
    for asked in "//example.org/", "javascript:alert(1)", "/a%0Ab":
        assert moderator.post(f"{page}warn/?next={asked}", {"reason": "x"}).url == f"{page}change/"


def test_an_old_name_is_retired_for_everyone_but_its_owner(client, moderator, take, maple, iris):
    take(moderator, "rename", maple, name=" @momiji ")
    assert "That name is taken" in take(moderator, "rename", iris, name="Maple").text
    assert "had that name before" in client.post("/accounts/signup/", {"username": "maple"}).text
    assert "their name already" in take(moderator, "rename", maple, name="momiji").text
    take(moderator, "rename", maple, name="maple")
    assert [each.detail for each in Action.objects.all()] == ["momiji → maple", "maple → momiji"]


def test_each_end_is_told_with_its_zone(as_, moderator, take, warden, maple):
    User.objects.filter(pk=warden.pk).update(time_zone="Asia/Tokyo")
    User.objects.filter(pk=maple.pk).update(time_zone="Europe/Paris")
    page = f"/admin/accounts/user/{maple.pk}/"
    assert "Times are in Asia/Tokyo" in moderator.get("/admin/moderation/action/").text
    for slug, standing in ("mute", "Muted"), ("suspend", "Suspended"):
        assert "your time zone (Asia/Tokyo)" in moderator.get(f"{page}{slug}/").text
        take(moderator, slug, maple, until="2030-01-20")
        shown = moderator.get(f"{page}change/").text
        assert f"{standing} until 20 January 2030, 00:00 JST" in shown
        assert "· until 20 January 2030, 00:00 JST" in shown
    assert "muted you until 19 January 2030, 16:00 CET: Because" in str(maple.notices.get())


def test_a_mute_and_its_lifting_are_told(as_, moderator, take, maple):
    client = as_(maple)
    take(moderator, "mute", maple, until="2030-01-20")
    assert "has muted you" in client.get("/notices/from-moderators/").text
    take(moderator, "unmute", maple)
    shown = client.get("/notices/from-moderators/").text
    assert "can chat again" in shown
    assert "has muted you" not in shown


def test_a_mute_that_runs_out_is_told_once(time, moderator, take, maple, iris, pine):
    for player, day in (maple, 20), (iris, 21), (pine, 16):
        take(moderator, "mute", player, until=f"2030-01-{day}")
    time.passes(timedelta(days=5))
    tasks.end_suspensions()
    tasks.end_suspensions()
    assert "can chat again" in str(maple.notices.get())
    assert "has muted you" in str(iris.notices.get())
    assert not pine.notices.exists()  # that was days ago


def test_a_restored_player_is_told_and_must_log_in_again(as_, moderator, take, maple):
    old = as_(maple)
    for slug in "suspend", "restore":
        take(moderator, slug, maple)
    assert old.get("/notices/").url.startswith("/accounts/login/")
    assert "Your suspension has ended" in as_(User.objects.get(pk=maple.pk)).get("/").text


@pytest.mark.parametrize(
    ("page", "back"),
    [("http://testserver/matches/7/",) * 2, ("https://elsewhere.invalid/", "/"), ("", "/")],
)
def test_understood_leads_back_to_its_page(as_, moderator, take, maple, page, back):
    take(moderator, "warn", maple)
    answer = as_(maple).post(f"/notices/{maple.notices.get().pk}/seen/", headers={"Referer": page})
    assert (answer.url, maple.notices.get().seen) == (back, True)
