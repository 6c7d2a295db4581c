import re

import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from games.ladder.models import RatingChange
from games.lobby import services as lobby
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD, SLOW, fresh

USERS = "/admin/accounts/user/"
NO_INLINES = {"ratings-TOTAL_FORMS": 0, "ratings-INITIAL_FORMS": 0}


@pytest.fixture
def boss(db):
    return factories.person("boss", is_staff=True, is_superuser=True)


@pytest.fixture
def admin(as_, boss):
    return as_(boss)


def create(admin, name, email=""):
    fields = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    return admin.post(f"{USERS}add/", {"username": name, "email": email, **fields})


def edit(admin, user, **fields):
    return admin.post(
        f"{USERS}{user.pk}/change/", {"username": user.username} | NO_INLINES | fields
    )


def logs_in(client, login, password=PASSWORD):
    return (
        client.post("/accounts/login/", {"login": login, "password": password}).get("Location")
        == "/"
    )


def found(response):
    return list(response.context["cl"].result_list)


def test_users_can_be_searched_and_filtered(admin, maple):
    gone = factories.person("gone", email="gone@example.org", is_active=False)
    assert found(admin.get(USERS, {"q": "MAP"})) == [maple]
    assert found(admin.get(USERS, {"q": "example.org"})) == [gone]
    assert found(admin.get(USERS, {"suspended": "yes"})) == [gone]


def test_a_created_user_logs_in_by_name_or_address(admin, client):
    create(admin, "cherry", "Cherry@Example.org")
    assert logs_in(client, "cherry@example.org")


def test_renaming_keeps_the_record(admin, client, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    edit(admin, maple, username="momiji")
    assert "momiji wins" in client.get(match.get_absolute_url()).text


def test_a_changed_address_replaces_the_old_one(admin, client):
    create(admin, "cherry", "old@example.org")
    edit(admin, User.objects.get(username="cherry"), email="new@example.org")
    assert not logs_in(client, "old@example.org")
    assert logs_in(client, "new@example.org")


@pytest.mark.parametrize(
    ("name", "email", "field"),
    [
        ("Cherry", "", "username"),
        ("tengu", "", "username"),
        ("ch\u0435rry", "", "username"),
        ("other", "TAKEN@example.org", "email"),
    ],
)
def test_the_admin_refuses_what_sign_up_does(admin, maple, name, email, field):
    factories.person("cherry", email="taken@example.org")
    for response in create(admin, name, email), edit(admin, maple, username=name, email=email):
        assert list(response.context["adminform"].form.errors) == [field]


def test_setting_a_password(admin, client, maple):
    new = {"password1": "another-path-7", "password2": "another-path-7", "usable_password": "true"}
    admin.post(f"{USERS}{maple.pk}/password/", new)
    assert logs_in(client, "maple", "another-path-7")


def test_a_copied_reset_link_works_once_without_mail(admin, client, maple):
    page = admin.post(f"{USERS}{maple.pk}/reset-link/").text
    link = re.search(r'readonly value="([^"]+)"', page)[1]
    form = client.get(link).url
    client.post(form, {"password1": "another-path-7", "password2": "another-path-7"})
    assert User.objects.get(pk=maple.pk).check_password("another-path-7")
    assert client.get(link, follow=True).context["token_fail"]


def test_suspending_and_restoring_the_leader(admin, as_, client, maple, iris):
    factories.match(maple, iris, OPENER_LINE)
    running = factories.match(maple, iris, "c4 b3", SLOW)
    lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[None], listed=True)
    own_browser = as_(maple)
    assert all("/players/maple/" in client.get(page).text for page in ("/ladder/", "/lobby/"))

    admin.post(USERS, {"action": "suspend", "_selected_action": [maple.pk]})
    assert not any("/players/maple/" in client.get(page).text for page in ("/ladder/", "/lobby/"))
    assert (fresh(running).status, running.rating_changes.count()) == ("aborted", 0)
    assert own_browser.get("/play/").url.startswith("/accounts/login/")
    refused = client.post("/accounts/login/", {"login": "maple", "password": PASSWORD}, follow=True)
    assert "Account suspended" in refused.text

    admin.post(f"{USERS}{maple.pk}/standing/", {"restore": ""})
    assert client.get("/ladder/").context["standings"][0].rating.player == maple
    assert logs_in(client, "maple")


def test_admins_cannot_suspend_themselves(admin, boss):
    admin.post(f"{USERS}{boss.pk}/standing/", {"suspend": ""})
    assert User.objects.get(pk=boss.pk).is_active


def test_staff_cannot_make_or_take_over_admins(as_, boss, maple):
    helper = factories.person("helper", is_staff=True)
    helper.user_permissions.add(Permission.objects.get(codename="change_user"))
    client = as_(helper)
    assert edit(client, maple, is_superuser="on", is_staff="on").status_code == 302
    assert list(User.objects.filter(is_superuser=True)) == [boss]
    assert client.post(f"{USERS}{boss.pk}/reset-link/").status_code == 403
    assert client.get(f"{USERS}{boss.pk}/password/").status_code == 403


def test_a_users_page_leads_to_their_ratings_and_matches(admin, maple, iris, pine):
    match = factories.match(maple, iris, OPENER_LINE)
    factories.match(iris, pine, OPENER_LINE)
    page = admin.get(f"{USERS}{maple.pk}/change/").text
    assert "1520" in page
    matches, changes = re.findall(r'href="([^"]+__player=\d+)"', page)
    assert found(admin.get(matches)) == [match]
    assert [row.change for row in found(admin.get(changes))] == [20]


def test_matches_and_rating_changes_are_searchable_and_read_only(admin, maple, iris, pine):
    match = factories.match(maple, iris, OPENER_LINE)
    factories.match(iris, pine, OPENER_LINE)
    change = RatingChange.objects.get(rating__player=maple)
    for url, row in ("/admin/matches/match/", match), ("/admin/ladder/ratingchange/", change):
        assert found(admin.get(url, {"q": "maple"})) == [row]
        assert row in found(admin.get(url, {"q": match.pk}))
        assert admin.get(f"{url}{row.pk}/change/").status_code == 200
        for path in f"{row.pk}/change/", f"{row.pk}/delete/", "add/":
            assert admin.post(url + path).status_code == 403


def test_the_admin_logs_in_through_the_sites_own_form(client, as_, maple):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    assert as_(maple).get("/admin/", follow=True).status_code == 403
