from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import guests, social
from accounts.models import User
from games.pages import directory
from tests import factories

pytestmark = pytest.mark.django_db


def listed(client, **query):
    page = client.get("/members/", query)
    return [member.username for member, _ratings in page.context["members"]]


def named(name, real_name, shows=True):
    return factories.person(name, real_name=real_name, shows_real_name=shows)


def test_it_lists_members_but_no_bots_guests_or_suspended_players(as_, maple, iris):
    guests.create()
    factories.person("Zed")
    factories.person("gone", is_active=False)
    assert listed(as_(maple)) == ["iris", "maple", "Zed"]


def test_a_block_hides_each_from_the_other_and_so_their_real_names(as_, maple):
    blocker = named("fern", "Éloïse Durand")
    social.block(by=blocker, player=maple)
    assert listed(as_(maple)) == ["maple"]
    assert listed(as_(blocker)) == ["fern"]
    assert listed(as_(maple), q="durand") == []
    assert "Durand" not in as_(maple).get("/players/fern/").text


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("eloise", ["fern"]),
        ("ÉLOÏSE", ["fern"]),
        ("e\u0301lo", ["fern"]),
        ("d'arc  éloise", ["fern"]),
        ("fern darc", ["fern"]),
        ("@FÉRN", ["fern"]),
        ("lecoeur", ["moss_1"]),
        ("jean luc", ["moss_1"]),
        ("moss_1", ["moss_1"]),
        ("_", ["moss_1"]),
        ("山田", ["reed"]),
        ("eloise lecoeur", []),
        ("%", []),
        ("\0", ["fern", "maple", "moss_1", "reed"]),
        ("x " * 5000, []),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_search_ignores_case_accents_and_punctuation(as_, maple, search, found):
    named("fern", "Éloïse d’Arc")
    named("moss_1", "Jean-Luc LECŒUR")
    named("reed", "山田 耕太")
    assert listed(as_(maple), q=search) == found


def test_a_hidden_real_name_is_neither_shown_nor_found(as_, maple):
    hidden = named("fern", "Éloïse Durand", shows=False)
    client = as_(maple)
    assert listed(client, q="durand") == listed(client, q="fern durand") == []
    assert "Durand" not in client.get("/members/").text + client.get("/players/fern/").text
    assert "Other members cannot see your real name." in as_(hidden).get("/members/").text


def test_a_shown_real_name_is_text_and_for_members_only(client, as_, maple):
    named("fern", "<b>Durand</b>")
    for page in "/members/", "/players/fern/":
        assert "&lt;b&gt;Durand" in as_(maple).get(page).text
        for outsider in client, as_(guests.create()):
            assert "Durand" not in outsider.get(page, follow=True).text
    User.objects.filter(username="fern").update(is_active=False)
    assert "Durand" not in as_(maple).get("/players/fern/").text


@pytest.mark.parametrize(
    ("order", "names"),
    [
        ("name", "iris maple pine"),
        ("password", "iris maple pine"),
        ("online", "maple iris pine"),
        ("newest", "pine maple iris"),
        ("okiya-live", "pine iris maple"),
        ("iki-live", "maple iris pine"),
    ],
)
def test_it_can_be_sorted(as_, maple, iris, pine, order, names):
    social.mark_present(maple.pk)
    User.objects.filter(pk=iris.pk).update(date_joined=timezone.now() - timedelta(days=9))
    factories.rating(iris, 1400)
    factories.rating(pine, 1700)
    factories.rating(maple, 1200, ladder="iki-live")
    assert listed(as_(maple), sort=order) == names.split()


def test_a_row_has_ratings_presence_and_a_challenge(as_, maple, iris):
    social.mark_present(iris.pk)
    factories.rating(iris, 1612)
    row = as_(maple).get("/members/?q=iris").text.partition('id="member-iris"')[2]
    for part in "Okiya · Live", "1612", "Online", "/play/?against=player&amp;name=iris":
        assert part in row


def test_its_pages_keep_the_search_and_the_order(as_, maple, iris, pine, monkeypatch):
    monkeypatch.setattr(directory, "PAGE_SIZE", 1)
    client = as_(maple)
    assert "?q=i&amp;sort=newest&amp;page=2" in client.get("/members/?q=i&sort=newest").text
    assert listed(client, q="i", sort="newest", page=2) == listed(client, page="x") == ["iris"]


def test_following_leads_back_to_the_row_and_never_to_another_site(as_, maple, iris):
    client, row = as_(maple), "/members/?q=i#member-iris"
    assert f'value="{row}"' in client.get("/members/?q=i").text
    assert client.post("/players/iris/follow/", {"next": row})["Location"] == row
    assert "Unfollow iris" in client.get("/members/").text
    for elsewhere in "//other.test/", "https://other.test/", "javascript:1":
        sent = client.post("/players/iris/unfollow/", {"next": elsewhere})
        assert sent["Location"] == "/players/iris/"


def test_the_directory_and_a_profile_in_french(as_, maple, iris, time):
    User.objects.update(language="fr", date_joined=timezone.now())
    factories.rating(iris, 1612)
    client = as_(maple)
    assert "Elo\u00a0: Okiya · En direct" in client.get("/members/").text
    assert "Joue depuis janvier 2030" in client.get("/players/iris/").text
    assert "0 partie classée\n" in client.get("/players/maple/").text
