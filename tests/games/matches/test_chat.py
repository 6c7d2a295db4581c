import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import social
from accounts.models import User
from games.matches import chat
from games.matches.models import ChatLine
from games.moderation.services import deletion
from tests import factories

HTMX = {"HX-Request": "true"}


@pytest.fixture
def url(maple, iris):
    return factories.match(maple, iris).get_absolute_url()


@pytest.fixture
def post(as_, url):
    return lambda player, to="chat/", **fields: as_(player).post(url + to, fields, headers=HTMX)


def test_players_read_it_as_text_and_spectators_not_at_all(
    as_, client, post, url, maple, iris, pine
):
    post(maple, text="  <b>good</b>\n\0luck ")
    assert "&lt;b&gt;good&lt;/b&gt; luck" in as_(iris).get(url).text
    assert all("luck" not in viewer.get(url).text for viewer in (client, as_(pine)))
    assert as_(pine).get(f"{url}chat/").status_code == post(pine, text="hi").status_code == 404


@pytest.mark.parametrize(
    ("text", "reason"), [("x" * 301, "at most 300"), (" \0", "Type a message")]
)
def test_a_bad_line_is_refused(post, maple, text, reason):
    assert reason in post(maple, text=text).text
    assert not ChatLine.objects.exists()


def test_it_is_rate_limited(post, maple, iris, time):
    assert ["too fast" in post(maple, text="hi").text for _ in range(6)] == [False] * 5 + [True]
    assert "too fast" not in post(iris, text="hi").text
    time.passes(timedelta(seconds=11))
    assert "too fast" not in post(maple, text="hi").text


def test_muting_hides_the_other_side_until_it_is_undone(post, maple, iris):
    post(maple, text="taunt")
    assert "taunt" not in post(iris, mute="on").text
    assert "taunt" in post(iris, mute="off").text


def test_a_block_stops_chat_either_way(as_, post, url, maple, iris):
    post(maple, text="taunt")
    social.block(by=iris, player=maple)
    assert all("Chat is off" in post(player, text="more").text for player in (maple, iris))
    assert "taunt" not in as_(iris).get(url).text
    assert ChatLine.objects.count() == 1


def test_a_moderators_mute_gives_its_reason_and_ends(post, maple, time):
    until = timezone.now() + timedelta(days=1)
    User.objects.filter(pk=maple.pk).update(muted_until=until, mute_reason="Insults")
    assert "12:00 UTC: Insults" in post(maple, text="hi").text
    assert not ChatLine.objects.exists()
    time.passes(timedelta(days=1))
    post(maple, text="sorry")
    assert ChatLine.objects.count() == 1


def test_a_note_is_private_and_outlives_moves(as_, post, url, maple, iris):
    post(maple, "note/", note="</textarea>\r\ntry d2")
    factories.play(maple.seats.get().match, "c4 b3")
    assert "&lt;/textarea&gt;\ntry d2" in as_(maple).get(url).text
    assert "try d2" not in as_(iris).get(url).text
    assert "at most 2000" in post(maple, "note/", note="x" * (chat.MAX_NOTE + 1)).text
    assert "try d2" in maple.seats.get().note


def shown_values(page):
    return re.search(r'name="shown_values" value="([^"]*)"', page.text)[1]


def test_without_scripts_a_refused_line_or_note_comes_back(as_, url, maple):
    client = as_(maple)
    for _ in range(6):
        page = client.post(f"{url}chat/", {"text": '"good" game'}, follow=True)
    assert "too fast" in page.text
    assert 'value="&quot;good&quot; game"' in page.text
    page = client.post(f"{url}note/", {"note": "x" * 2001}, follow=True)
    assert "at most 2000" in page.text
    assert "x" * 2001 in page.text


def test_without_scripts_an_older_note_replaces_a_newer_only_when_sent_again(as_, url, maple):
    client = as_(maple)
    old = shown_values(client.get(url))
    client.post(f"{url}note/", {"note": "from the desk", "shown_values": old})
    page = client.post(f"{url}note/", {"note": "from the phone", "shown_values": old})
    assert "from the desk</blockquote>" in page.text
    assert "from the phone</textarea>" in page.text
    assert maple.seats.get().note == "from the desk"
    client.post(f"{url}note/", {"note": "from the phone", "shown_values": shown_values(page)})
    assert maple.seats.get().note == "from the phone"


@pytest.mark.parametrize("text", ["", " spaced \r\n", "a\0b"])
def test_a_note_sent_twice_is_no_conflict(as_, post, url, maple, text):
    post(maple, "note/", note="before")
    fields = {"note": text, "shown_values": shown_values(as_(maple).get(url))}
    assert all("Saved." in post(maple, "note/", **fields).text for _ in range(2))
    assert maple.seats.get().note == text.replace("\r", "").replace("\0", "")


def test_nothing_is_offered_with_a_deleted_player(as_, post, url, maple, iris):
    social.block(by=maple, player=iris)
    deletion.delete_account(by=iris, player=iris, reason="Leaving")
    iris.refresh_from_db()
    page = as_(maple).get(url).text
    assert "Chat is off" in page
    assert not re.search(r'/report/|id="say"|id="mute"', page)
    assert "Chat is off" in post(maple, text="hello?").text
    assert not ChatLine.objects.exists()
    profile = as_(maple).get(iris.get_absolute_url()).text
    assert "has been deleted" in profile
    assert not re.search(r">(Challenge|Follow|Block|Unblock|Report)<", profile)
