"""What follows from each change on a user's own form."""

from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Permission

from accounts.models import Mail, RetiredName, User
from games.moderation.models import Action
from games.moderation.services import access, roles
from okiya_site.common.refusals import NotYours
from tests import factories
from tests.factories import PASSWORD
from tests.games.moderation.forms import Form

USERS = "/admin/accounts/user/"
NEW_PASSWORD = {"password1": "another-path-7", "password2": "another-path-7"}


@pytest.fixture
def cherry(db, settings):
    settings.SENDS_MAIL = True
    cherry = factories.person("cherry", email="old@example.org", mailing="never")
    EmailAddress.objects.create(user=cherry, email=cherry.email, verified=True, primary=True)
    return cherry


def form_of(admin, user):
    return Form(admin, f"{USERS}{user.pk}/change/")


def stored(user):
    return User.objects.get(pk=user.pk)


def logged():
    return list(Action.objects.order_by("pk").values_list("kind", flat=True))


def test_a_new_name_is_told_logged_and_the_old_one_retired(admin, maple):
    form_of(admin, maple).send(username="momiji", reason="They asked")
    assert "changed your name to momiji: They asked" in str(maple.notices.get())
    assert Action.objects.get().detail == "maple → momiji"
    assert RetiredName.includes("maple")


def test_a_superuser_can_change_their_own_name(admin, boss):
    form_of(admin, boss).send(username="chief")
    assert (stored(boss).username, logged()) == ("chief", ["rename"])


def test_a_stale_form_undoes_nothing(admin, take, maple):
    form = form_of(admin, maple)
    take(admin, "rename", maple, name="momiji")
    take(admin, "appoint", maple)
    form_of(admin, maple).send(email="new@example.org")
    assert form.send(is_program="on").status_code == 302
    now = stored(maple)
    assert (now.username, now.email) == ("momiji", "new@example.org")
    assert now.is_staff
    assert now.is_program


def test_a_name_that_both_changed_is_saved_only_when_it_is_sent_again(admin, take, maple):
    form = form_of(admin, maple)
    take(admin, "rename", maple, name="momiji")
    answer = form.send(username="kaede")
    assert "changed elsewhere" in answer.text
    assert stored(maple).username == "momiji"
    Form(admin, form.url, answer).send()
    assert stored(maple).username == "kaede"


def test_a_bare_post_does_not_bring_an_old_name_back(admin, take, maple):
    form = form_of(admin, maple)
    take(admin, "rename", maple, name="momiji")
    assert "They had that username before" in form.send(shown_values=None).text


def test_a_name_that_is_taken_at_the_last_moment_saves_nothing(admin, maple, iris):
    form = form_of(admin, maple)
    with mock.patch.object(access, "name_is_taken", side_effect=[False, True]):
        answer = form.send(username="momiji", is_program="on")
    assert "Nothing was saved. That name is taken." in admin.get(answer.url).text
    assert not stored(maple).is_program


def test_the_old_address_hears_of_a_new_one(admin, cherry):
    form_of(admin, cherry).send(email="new@example.org")
    mail = Mail.objects.get()
    assert (mail.to, mail.subject) == ("old@example.org", "Okiya: Your e-mail address was changed")
    assert "changed the e-mail address" in str(cherry.notices.get())


def test_the_owner_hears_that_their_second_factor_is_off(moderator, take, cherry):
    Authenticator.objects.create(user=cherry, type="totp", data={})
    take(moderator, "reset-second-factor", cherry)
    assert Mail.objects.get().subject == "Okiya: Two-factor login is off"


def test_a_set_password_is_mailed_and_ends_sessions_and_tokens(admin, as_, cherry):
    session = as_(cherry)
    cherry.tokens.create(digest="a")
    Form(admin, f"{USERS}{cherry.pk}/password/").send(**NEW_PASSWORD)
    assert Mail.objects.get().subject == "Okiya: Your password was changed"
    assert not cherry.tokens.exists()
    assert session.get("/notices/").url.startswith("/accounts/login/")


def test_a_new_user_is_not_told_that_their_password_changed(admin, settings):
    settings.SENDS_MAIL = True
    Form(admin, f"{USERS}add/").send(username="may", email="may@example.org", **NEW_PASSWORD)
    assert User.objects.get(username="may").check_password("another-path-7")
    assert not Mail.objects.exists()


def test_an_admins_session_alone_changes_neither_their_password_nor_their_address(admin, boss):
    own = [f"{USERS}{number}/password/" for number in (boss.pk, f"0_5F{boss.pk}")]  # also quoted
    for page in *own, "/admin/password_change/":
        assert admin.post(page, NEW_PASSWORD).url == "/accounts/password/change/"
    form_of(admin, boss).send(email="thief@example.org")
    assert stored(boss).check_password(PASSWORD)
    assert not stored(boss).email


@pytest.mark.parametrize("role", [{"is_staff": True}, {"is_superuser": True}])
def test_no_permission_lets_a_moderator_into_a_higher_account(moderator, take, warden, role):
    warden.user_permissions.set(Permission.objects.all())
    higher = factories.person(**role)
    Authenticator.objects.create(user=higher, type="totp", data={})
    fields = {"username": higher.username, "email": "mine@example.org", **NEW_PASSWORD}
    for page in "change", "password", "reset-link", "reset-second-factor", "rename":
        assert take(moderator, page, higher, **fields).status_code == 403
    assert moderator.get(f"{USERS}{higher.pk}/reset-link/made/").status_code == 403
    assert (stored(higher).password, stored(higher).email) == (higher.password, "")


def test_staff_alone_makes_a_moderator(admin, as_, maple):
    form_of(admin, maple).send(is_staff="on")
    assert "open report" in as_(maple).get("/admin/").text
    form_of(admin, maple).send(is_staff=None)
    assert (maple.groups.count(), logged()) == (0, ["appoint", "dismiss"])


def test_superuser_alone_makes_an_admin(admin, as_, maple):
    form_of(admin, maple).send(is_superuser="on")
    assert "Change settings" in as_(maple).get("/admin/").text
    form_of(admin, maple).send(is_superuser=None)
    assert roles.is_moderator(stored(maple))
    assert logged() == ["promote", "demote", "appoint"]


def test_a_suspended_player_is_given_no_role(admin, take, maple):
    take(admin, "suspend", maple)
    assert "suspended player cannot be" in form_of(admin, maple).send(is_superuser="on").text
    assert not stored(maple).is_superuser


def test_two_superusers_cannot_remove_each_other(boss):
    other = factories.person(is_staff=True, is_superuser=True)
    member = {"reason": "Mine now", "staff": False, "superuser": False}
    roles.set_role(by=boss, player=other, **member)
    with pytest.raises(NotYours):
        roles.set_role(by=other, player=boss, **member)


def test_roles_that_were_stored_half_given_can_be_completed(as_, admin):
    staff, superuser = factories.person(is_staff=True), factories.person(is_superuser=True)
    Form(admin, f"{USERS}{staff.pk}/appoint/").send(reason="They help")
    form_of(admin, superuser).send(is_staff="on")
    for user in staff, superuser:
        assert "open report" in as_(user).get("/admin/").text
