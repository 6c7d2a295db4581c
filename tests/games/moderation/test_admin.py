import re

import pytest

from accounts.models import Invitation, RetiredName, User
from games.ladder.models import RatingChange
from games.lobby import services as lobby
from games.moderation.models import Report
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD, SLOW, fresh

USERS = "/admin/accounts/user/"
NO_INLINES = {"ratings-TOTAL_FORMS": 0, "ratings-INITIAL_FORMS": 0}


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
        ("Retired", "", "username"),
        ("ch\u0435rry", "", "username"),
        ("other", "TAKEN@example.org", "email"),
    ],
)
def test_the_admin_refuses_what_sign_up_does(admin, maple, name, email, field):
    factories.person("cherry", email="taken@example.org")
    RetiredName.of("retired").save()
    for response in create(admin, name, email), edit(admin, maple, username=name, email=email):
        assert list(response.context["adminform"].form.errors) == [field]


def test_setting_a_password(admin, client, maple):
    new = {"password1": "another-path-7", "password2": "another-path-7", "usable_password": "true"}
    admin.post(f"{USERS}{maple.pk}/password/", new)
    assert logs_in(client, "maple", "another-path-7")


def test_a_copied_reset_link_works_once_without_mail(admin, client, maple):
    page = admin.post(f"{USERS}{maple.pk}/reset-link/", {"reason": "Forgot it"}).text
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

    admin.post(f"{USERS}{maple.pk}/suspend/", {"reason": "Abuse"})
    assert not any("/players/maple/" in client.get(page).text for page in ("/ladder/", "/lobby/"))
    assert (fresh(running).status, running.rating_changes.count()) == ("aborted", 0)
    assert own_browser.get("/accounts/delete/").url.startswith("/accounts/login/")
    assert not logs_in(client, "maple")

    admin.post(f"{USERS}{maple.pk}/restore/", {"reason": "Apologised"})
    assert client.get("/ladder/").context["standings"][0].rating.player == maple
    assert logs_in(client, "maple")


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


def test_guests_and_deleted_accounts_are_listed_apart(admin, boss, maple, iris):
    guest = factories.person("Guest.123456", is_guest=True)
    admin.post(f"{USERS}{iris.pk}/erase/", {"reason": "Asked"})
    assert found(admin.get(USERS)) == [boss, maple]
    for kind, user in ("guests", guest), ("deleted", iris):
        assert found(admin.get(USERS, {"kind": kind})) == [user]
        assert admin.get(f"{USERS}{user.pk}/change/").status_code == 200


def test_a_matchs_options_are_in_words(admin, maple, iris):
    match = factories.match(maple, iris, format="sets")
    page = admin.get(f"/admin/matches/match/{match.pk}/change/").text
    assert match.terms.choices[0].label in page
    assert "&quot;format&quot;" not in page


def test_a_superuser_cannot_step_down_alone(admin, boss):
    assert edit(admin, boss).status_code == 302
    assert User.objects.get(pk=boss.pk).is_superuser


@pytest.mark.parametrize("typed", ["@maple", " @Maple, ", "\u200b\uff4daple"])
def test_every_search_reads_a_name_as_it_was_pasted(admin, take, maple, iris, typed):
    factories.match(maple, iris, OPENER_LINE)
    take(admin, "warn", maple)
    Report.objects.create(reporter=iris, player=maple, reason="name")
    Invitation.objects.create(used_by=maple)
    lists = "accounts/user accounts/invitation matches/match ladder/ratingchange moderation/action"
    for name in *lists.split(), "moderation/report":
        assert len(found(admin.get(f"/admin/{name}/", {"q": typed}))) == 1, name


@pytest.mark.parametrize("typed", ["Cherry B <Cherry@example.org>", "mailto:cherry@example.org "])
def test_a_name_and_an_address_are_read_as_they_were_pasted(admin, typed):
    create(admin, " @cherry", typed)
    [cherry] = found(admin.get(USERS, {"q": typed}))
    assert (cherry.username, cherry.email) == ("cherry", "cherry@example.org")
