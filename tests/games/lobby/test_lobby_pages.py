import pytest
import segno
from django.utils.html import escape

from games.lobby.models import Challenge
from games.matches.models import Match
from games.matches.terms import TimeControl
from okiya_site.common import links
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD

HTMX = {"HX-Request": "true"}


def test_one_button_starts_a_rated_game_against_a_bot(as_, maple):
    response = as_(maple).post("/play/", {"bot": "Koi"})
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert (match.terms, match.seats[1].player.username) == (
        factories.terms(TimeControl(300, 3)),
        "Koi",
    )


def test_correspondence_defaults_to_three_days(as_, maple, iris):
    as_(maple).post("/play/", {"against": "player", "name": " IRIS ", "pace": "correspondence"})
    assert Challenge.objects.get().terms.time_control == TimeControl(days=3)
    assert "maple challenges you" in as_(iris).get("/").text


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"against": "player", "name": "<nobody>"}, "Nobody here is called “&lt;nobody&gt;”"),
        ({"against": "player", "name": ""}, "Who do you want to challenge?"),
        ({"against": "player", "name": "maple"}, "You cannot play against yourself."),
        ({"against": "player", "name": "x" * 99}, "at most 20 characters"),
        ({"pace": "correspondence", "days": 15}, "Select a valid choice"),
        ({"bot": "maple"}, "Select a valid choice"),
    ],
)
def test_a_mistake_is_named_and_the_other_choices_are_kept(as_, maple, fields, error):
    page = as_(maple).post("/play/", fields | {"format": "sets"}).text
    assert error in page
    assert 'value="sets" checked' in page
    assert not Challenge.objects.exists()


def test_the_lobby_lists_open_challenges_with_their_terms_but_not_links(as_, client, maple, iris):
    as_(maple).post("/play/", {"against": "anyone", "full_board": "blocked"})
    as_(iris).post("/play/", {"against": "link"})
    page = client.get("/lobby/").text
    assert "First player loses on a full board" in page
    assert [each.pk in page for each in Challenge.objects.order_by("listed")] == [False, True]


def test_a_link_survives_the_friends_sign_up(as_, client, maple):
    link = as_(maple).post("/play/", {"against": "link"}).url
    assert f'href="/accounts/signup/?next={link}"' in client.get(link).text
    fields = {"username": "friend", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    assert client.post("/accounts/signup/", fields).url == link
    board = client.post(f"{link}accept/").url
    assert board == Match.objects.get().get_absolute_url()
    assert as_(maple).get(link, headers=HTMX).headers["HX-Redirect"] == board


def test_a_second_taker_is_told_why_not(as_, maple, iris, pine):
    link = as_(maple).post("/play/", {"against": "link"}).url
    as_(iris).post(f"{link}accept/")
    page = as_(pine).post(f"{link}accept/", follow=True).text
    assert "already been accepted" in page
    assert "Watch the match" in page


@pytest.mark.parametrize(
    ("site_url", "served_at", "host", "shared"),
    [
        ("", "http://192.168.1.5:8000", "localhost:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "garden.test:8000", "http://garden.test:8000"),
        ("", "http://127.0.0.1:8000", "localhost:9000", "http://localhost:9000"),
        ("https://okiya.test", "http://192.168.1.5:8000", "localhost", "https://okiya.test"),
    ],
)
def test_the_link_and_its_qr_code_work_on_another_device(
    as_, maple, settings, monkeypatch, site_url, served_at, host, shared
):
    settings.SITE_URL = site_url
    monkeypatch.setattr(links, "_served_at", served_at)
    path = as_(maple).post("/play/", {"against": "link"}).url
    page = as_(maple).get(path, headers={"Host": host}).text
    assert f'value="{shared}{path}"' in page
    assert escape(segno.make(shared + path, error="m").svg_data_uri(light="#fff")) in page
    assert ("works only on this computer" in page) == ("localhost" in shared)


def test_the_rematch_buttons_follow_the_offer(as_, maple, iris):
    url = f"/matches/{factories.match(maple, iris, OPENER_LINE).pk}/rematch/"
    assert "Rematch offered" in as_(maple).post(url, headers=HTMX).text
    assert "Accept rematch" in as_(iris).get(url, headers=HTMX).text
    board = as_(iris).post(url, headers=HTMX).headers["HX-Redirect"]
    assert as_(maple).get(f"{url}?offered", headers=HTMX).headers["HX-Redirect"] == board
    assert "Go to the rematch" in as_(maple).get(url, headers=HTMX).text


def test_names_are_suggested_as_they_are_typed(as_, maple, iris):
    factories.person("irksome", is_active=False)
    page = as_(maple).get("/play/names/", {"name": "IR"}).text
    assert page.strip() == '<option value="iris"></option>'
