import pytest
from django.contrib.admin import site

from accounts.models import User
from tests import factories
from tests.factories import OPENER_LINE, SLOW

USERS, MATCHES = "/admin/accounts/user/", "/admin/matches/match/"
CHANGES = "/admin/ladder/ratingchange/"


def found(response):
    return list(response.context["cl"].result_list)


def test_a_capped_count_says_so_and_every_page_can_be_reached(admin, monkeypatch):
    monkeypatch.setattr(site.get_model_admin(User), "list_per_page", 1)
    *_, last = (factories.person(f"p{n}") for n in range(7))
    first_page = admin.get(USERS, {"q": "p"}).text
    assert "5+ users" in first_page
    assert "5+ results" in first_page
    last_page = admin.get(USERS, {"q": "p", "p": 7})
    assert (found(last_page), "7 users" in last_page.text) == ([last], True)


def test_a_user_is_found_by_the_beginning_of_a_name_or_address(admin):
    player = factories.person("Red_Pine", email="grove@example.org")
    for word in "red_", "GROVE@ex", "@example.org":
        assert found(admin.get(USERS, {"q": word})) == [player]
    for word in "pine", "r_d", "%":
        assert found(admin.get(USERS, {"q": word})) == []


@pytest.mark.parametrize("word", ["\0", "9" * 40, "٣", "'", "a " * 2000])
def test_an_odd_search_is_no_error(admin, word):
    for url in USERS, MATCHES, CHANGES, "/admin/moderation/report/", "/admin/moderation/action/":
        assert admin.get(url, {"q": word}).status_code == 200


def test_a_number_finds_a_match_and_a_name(admin, maple, iris):
    numbered = factories.match(maple, iris)
    named = factories.match(maple, factories.person(f"{numbered.pk}up"))
    factories.match(maple, iris)
    assert found(admin.get(MATCHES, {"q": numbered.pk})) == [named, numbered]


def test_games_and_ladders_filter(admin, maple, iris):
    live, slow = (
        factories.match(maple, iris, OPENER_LINE),
        factories.match(maple, iris, OPENER_LINE, SLOW),
    )
    assert found(admin.get(MATCHES, {"game": "okiya"})) == [slow, live]
    assert found(admin.get(MATCHES, {"game": "iki"})) == []
    assert {row.match for row in found(admin.get(CHANGES, {"ladder": "okiya-live"}))} == {live}


def test_an_admin_marks_a_program_and_it_leaves_the_ladder(admin, client, maple):
    factories.rating(maple, 1600)
    admin.post(
        f"{USERS}{maple.pk}/change/",
        {
            "username": "maple",
            "is_program": "on",
            "ratings-TOTAL_FORMS": 0,
            "ratings-INITIAL_FORMS": 0,
        },
    )
    assert found(admin.get(USERS, {"is_program__exact": 1})) == [maple]
    assert client.get("/ladder/").context["standings"] == []
