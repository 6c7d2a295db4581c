import pytest
from django.contrib.auth.models import Group, Permission

from accounts.models import Club, User
from games.moderation.admin.users import UserAdmin
from games.moderation.models import Action, Report
from games.moderation.services import access, club, deletion, players, roles
from okiya_site.common.refusals import NotYours
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD, SLOW

USERS = "/admin/accounts/user/"
SLUGS = [measure.slug for measure in UserAdmin.measures]


def test_making_and_dismissing_a_moderator(admin, as_, take, maple, iris):
    assert "Make moderator" in admin.get(f"{USERS}{maple.pk}/change/").text
    take(admin, "appoint", maple)
    take(as_(maple), "warn", iris)
    take(admin, "dismiss", maple)
    take(as_(maple), "warn", iris)
    assert [entry.kind for entry in Action.objects.all()] == ["dismiss", "warn", "appoint"]
    assert not User.objects.get(pk=maple.pk).is_staff


def test_a_moderator_cannot_touch_staff(moderator, take, boss, warden):
    for staff in boss, warden, factories.person(is_staff=True):
        assert "measure" not in moderator.get(f"{USERS}{staff.pk}/change/").text
        assert {take(moderator, slug, staff).status_code for slug in SLUGS} == {403}
        assert moderator.post(f"{USERS}{staff.pk}/password/").status_code == 403
    assert not Action.objects.exists()


def test_a_moderator_cannot_touch_the_matches_of_staff(moderator, take, boss, warden, maple):
    for staff in boss, warden:
        over = factories.match(maple, staff, OPENER_LINE)
        running = factories.match(staff, maple, clock=SLOW)
        assert take(moderator, "annul", over).status_code == 403
        assert take(moderator, "extend", running, days=1).status_code == 403
    back = take(moderator, "annul-wins", maple, days=30)
    assert "2 wins against staff were skipped" in moderator.get(back.url).text
    assert not Action.objects.exists()


def test_a_moderator_cannot_take_over_or_promote_an_account(moderator, take, warden, maple):
    warden.user_permissions.set(Permission.objects.all())  # not even with Django's permissions
    fields = {"username": "maple", "email": "mine@example.org", "is_superuser": "on"}
    fields |= {"password1": "another-path-7", "password2": "another-path-7"}
    for page in "change", "password", "delete", "reset-link", "appoint", "dismiss", "erase":
        assert take(moderator, page, maple, **fields).status_code == 403
    assert moderator.post(f"{USERS}add/", fields).status_code == 403
    maple.refresh_from_db()
    assert (maple.email, maple.is_superuser, maple.check_password(PASSWORD)) == ("", False, True)
    assert "field-password" not in moderator.get(f"{USERS}{maple.pk}/change/").text


def test_a_moderator_cannot_change_the_settings(moderator, take):
    assert take(moderator, "settings", name="Mine", sign_up="closed").status_code == 403
    assert Club.get().name == "Okiya"


def test_a_moderator_does_not_see_reports_on_staff(admin, moderator, take, warden, maple):
    report = Report.objects.create(reporter=maple, player=warden, reason="abuse")
    assert not moderator.get("/admin/moderation/report/").context["cl"].result_list
    assert take(moderator, "close", report).status_code == 404
    take(admin, "close", report, reason="Maple has a point")
    take(admin, "pause")
    for page in "/admin/", "/admin/moderation/action/", f"{USERS}{warden.pk}/change/":
        assert "has a point" in admin.get(page).text
        assert "has a point" not in moderator.get(page).text
    assert moderator.get("/admin/moderation/action/").context["cl"].result_count == 1


def test_groups_and_secrets_have_no_admin_page(admin):
    assert Group.objects.get(name="Moderators").permissions.get().codename == "moderate"
    for page in "auth/group", "mfa/authenticator", "usersessions/usersession":
        assert admin.get(f"/admin/{page}/").status_code == 404


def test_a_superuser_cannot_act_on_themselves(admin, take, boss):
    assert {take(admin, slug, boss).status_code for slug in SLUGS} == {403}


def test_staff_outside_the_group_can_do_nothing(as_, take, maple):
    client = as_(factories.person(is_staff=True))
    assert "open report" not in client.get("/admin/").text
    assert client.get(USERS).status_code == 403
    assert take(client, "warn", maple).status_code == take(client, "pause").status_code == 403


def test_players_are_sent_to_log_in(as_, take, maple, iris):
    for response in take(as_(maple), "warn", iris), take(as_(maple), "pause"):
        assert response.url.startswith("/admin/login/")


def test_services_check_for_themselves(warden, boss, maple):
    for service, subject in [
        (players.suspend, {"player": boss}),
        (roles.appoint, {"player": maple}),
        (access.make_reset_path, {"player": maple}),
        (deletion.delete_account, {"player": maple}),
        (club.configure, {"name": "Mine", "sign_up": "open"}),
    ]:
        with pytest.raises(NotYours):
            service(by=warden, reason="Because", **subject)


def test_a_moderator_cannot_void_their_own_match_by_suspending_the_opponent(warden, maple):
    match = factories.match(warden, maple, "c4 b3")
    with pytest.raises(NotYours, match="you are playing in"):
        players.suspend(by=warden, player=maple, reason="Winning")
    assert factories.fresh(match).is_playing


@pytest.mark.parametrize("page", ["matches/match/?seat", "ladder/ratingchange/?rating"])
def test_an_impossible_player_number_is_refused(moderator, page):
    assert moderator.get(f"/admin/{page}__player={'9' * 30}").status_code == 400
