import re
from datetime import timedelta

from django.utils.html import strip_tags

from games.matches import deadlines, services
from games.matches.terms import TimeControl
from tests import factories
from tests.factories import SLOW


def words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def pictures(response):
    return re.findall(r'<img src="(/matches/.*?)"[^>]* loading="lazy"', response.text)


def test_a_row_says_the_last_move_and_whose_time_is_running(as_, maple, iris, time):
    factories.match(maple, iris, "c4", SLOW)
    time.passes(timedelta(hours=5))
    move, due = "maple took the iris with the poem at c4.", "Deadline: Fri 18 Jan, 12:00 UTC"
    for page in "/", "/matches/your-turn/":
        assert f"{move} You have 2 d 19 h left {due}" in words(as_(iris).get(page))
    for page in "/", "/matches/their-turn/":
        assert f"{move} iris has 2 d 19 h left {due}" in words(as_(maple).get(page))


def test_a_night_is_not_in_the_time_left(as_, maple, iris, time):
    time.passes(timedelta(hours=8))
    factories.match(maple, iris, clock=TimeControl(hours=8))
    time.passes(timedelta(hours=3))
    told = "You have 6 h left Stopped for the night Deadline: Wed 16 Jan, 14:00 UTC"
    assert told in words(as_(maple).get("/"))


def test_a_row_says_whose_clock_is_stopped(as_, maple, iris, time):
    factories.match(maple, iris, "c4", SLOW)
    deadlines.start_vacation(player=iris, days=2)
    assert "Your clock is stopped" in words(as_(iris).get("/"))
    assert "iris’s clock is stopped" in words(as_(maple).get("/"))


def test_a_picture_is_kept_only_at_the_address_that_names_it(as_, client, maple, iris):
    match, home = factories.match(maple, iris, "c4", SLOW), as_(maple)
    [before] = pictures(home.get("/"))
    first = client.get(before)
    assert first["Content-Type"] == "image/svg+xml"
    assert "immutable" in first["Cache-Control"]

    factories.play(match, "b3")
    [after] = pictures(home.get("/"))
    assert after != before
    late = client.get(before)
    assert late.content == client.get(after).content != first.content
    assert "no-store" in late["Cache-Control"]


def test_a_live_row_is_sent_again_only_after_a_change(as_, maple, iris):
    match, client = factories.match(maple, iris, "c4 b3"), as_(maple)
    home = client.get("/")
    assert "Live now Your move" in words(home)
    [address] = re.findall(r'hx-get="(/matches/\d+/row/.*?)"', home.text)
    assert client.get(address).status_code == 204

    factories.play(match, "c3")
    row = client.get(address)
    assert "at c3. Live now iris to move" in words(row)
    assert pictures(row) != pictures(home)

    services.resign(match_id=match.pk, player_id=maple.pk)
    assert client.get(address).status_code == 204
