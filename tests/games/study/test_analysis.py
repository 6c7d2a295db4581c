import re
from html import unescape

import pytest

from games.matches.models import Match
from games.rules.okiya import solver
from games.rules.okiya.position import Position
from games.study.analysis import values
from okiya_site.common.rate_limits import Limit
from tests import factories

pytestmark = pytest.mark.django_db
HERE, DEAL = "/learn/analysis/", "e4b97ca3815062df"
LATE = f"{DEAL} d3 b3 d2 a2 c3 d1"  # c2 makes a square
ADDRESS = f"{HERE}?position={DEAL}+d2+c1"


def notes(page):
    plots = re.findall(r'<button id="(\w\d)"(.*?)</button>', page.text)
    return {
        cell: note for cell, inside in plots for note in re.findall(r'"note"[^>]*>([^<]+)', inside)
    }


def follow(client, page, link):
    return client.get(unescape(re.search(rf'id="{link}"[^>]* href="([^"]+)"', page.text)[1]))


def shown(page):
    return str(page.context["board"].position)


def test_with_no_position_each_visit_gets_a_new_shuffle(client):
    first, second = (client.get(HERE, {"full_board": "blocked"}).url for _ in range(2))
    assert re.fullmatch(rf"{HERE}\?position=[0-9a-f]{{16}}&full_board=blocked", first)
    assert first != second


def test_the_only_winning_opening_is_shown_and_spoken(client):
    page = client.get(HERE, {"position": DEAL})
    wins = {cell: note for cell, note in notes(page).items() if note.startswith("Win")}
    assert (len(notes(page)), wins) == (12, {"d2": "Win in 7"})  # 13 moves leave 3 tiles
    assert 'aria-label="d2, maple and rain, can be taken, wins in 7 moves"' in page.text
    assert "Red wins in 7 moves with d2." in page.text


def test_a_value_counts_the_winners_own_moves():
    position = Position.parse(f"{DEAL} d3 b3 d2 a2")
    counted = set()
    for cell, worth in values.of_moves(position, "anyone").items():
        end = position.play(cell)
        while not end.outcome:
            end = end.play(solver.solve(end).best)
        winner = end.outcome.winner
        taken = 0 if winner is None else len(end.tokens(winner)) - len(position.tokens(winner))
        assert str(worth) == {0: f"Win in {taken}", 1: f"Loss in {taken}", None: "Draw"}[winner]
        counted.add(winner)
    assert counted >= {0, 1}


def test_a_move_leads_to_its_own_address(client):
    assert client.get(HERE, {"position": f"{DEAL} d2", "move": "c1"}).url == ADDRESS


def test_an_illegal_move_is_explained_on_the_same_board(client):
    page = client.get(HERE, {"position": LATE, "move": "d3"})
    assert shown(page) == LATE
    assert "The tile at d3 is already taken." in page.text


def test_a_finished_game_says_how_it_ended(client):
    page = client.get(HERE, {"position": f"{LATE} c2"})
    assert "Red made a square of four." in page.text
    assert 'name="bot"' not in page.text


def test_stepping_back_keeps_the_line_until_another_move_is_made(client):
    back = follow(client, client.get(HERE, {"position": f"{LATE} c2"}), "step-back")
    assert shown(back) == LATE
    assert shown(follow(client, back, "step-forward")) == f"{LATE} c2"
    assert shown(follow(client, follow(client, back, "step-2"), "step-last")) == f"{LATE} c2"
    start = {"position": DEAL, "then": "d2 c1"}
    assert client.get(HERE, start | {"move": "d2"}).url == f"{HERE}?position={DEAL}+d2&then=c1"
    assert client.get(HERE, start | {"move": "a1"}).url == f"{HERE}?position={DEAL}+a1"


def test_hidden_values_stay_hidden_as_the_game_goes_on(client):
    page = follow(client, client.get(HERE, {"position": LATE}), "toggle-values")
    for each in page, follow(client, page, "step-back"):
        assert not re.search(r"(Win|Loss|wins) in|plot [^\"]*best", each.text)
    assert notes(follow(client, page, "toggle-values"))["c2"] == "Win in 1"


def test_the_full_board_rule_changes_the_values(client):
    position = "79825ef1063cdab4 a3 d4 c1 d3 a4 a2 b3 a1 c4 b1 d2 d1 c3 c2 b2"
    page = client.get(HERE, {"position": position})
    assert notes(page) == {"b4": "Draw"}
    assert notes(follow(client, page, "rule-blocked")) == {"b4": "Win in 1"}


@pytest.mark.parametrize(
    "text",
    [
        " E4B97CA3815062DF \t D2  C1\n",
        f"{DEAL},d2, c1.",
        "e4b9 7ca3 8150 62df d2 c1",
        "e4b9/7ca3/8150/62df d2-c1",
        "e4 b9 7c a3 81 50 62 df d2 c1",
        " ".join(f"{DEAL}d2c1"),
        f"{DEAL}d2c1",
        f"\ufeff{DEAL}\u00a0d2\u202fc\u200b1",
        f"“{DEAL} \uff44\uff12 c1”",
        f"https://okiya.example{ADDRESS}#main",
        f"okiya.example{HERE}?position={DEAL}%20d2%20c1&full_board=draw",
    ],
)
def test_a_position_is_read_however_it_was_pasted(client, text):
    assert client.get(HERE, {"position": text}).url == ADDRESS


def test_a_pasted_address_brings_its_own_rule(client):
    blocked = f"{ADDRESS}&full_board=blocked"
    assert client.get(HERE, {"position": blocked}).url == blocked
    assert client.get(HERE, {"position": ADDRESS, "full_board": "blocked"}).url == ADDRESS


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (f"{DEAL[:15]}4", "Given more than once: cherry and sun (4). Missing: iris and rain (f)."),
        ("e4b97ca3815062f d2", "and this one has 15. Missing: iris and poem (d)."),
        (f"{DEAL}0 d2", "and this one has 17. Given more than once: maple and sun (0)."),
        (DEAL.replace("0", "O"), "“o” is not a tile."),
        (f"{DEAL} d2 a1", "Move 2 cannot be played. The tile at a1 shows neither maple nor rain."),
        (f"{DEAL} B2", "Move 1 cannot be played. The first tile must come from the border"),
        (f"{DEAL} d2 e5", "Move 2 cannot be played. “e5” is not a cell."),
        (f"{LATE} c2 a1", "Move 8 cannot be played. The game ended before a1."),
        (f"{ADDRESS}&full_board=maybe", "must be “draw” or “blocked”"),
        ('"><', "A position begins with its 16 tiles"),
        ("e" * 501, "500 characters at most"),
    ],
)
def test_a_mistake_is_named_and_the_text_is_kept(client, text, mistake):
    page = client.get(HERE, {"position": text})
    assert mistake in page.text
    assert unescape(re.search(r'name="position" value="([^"]*)"', page.text)[1]) == text


@pytest.mark.parametrize("name", ["position", "then", "move", "full_board", "values"])
@pytest.mark.parametrize("junk", ["\0", "%s %(x)d", "٣²", "?position=&x"])
def test_junk_in_the_address_breaks_nothing(client, name, junk):
    query = {"position": LATE, "values": "hidden", name: junk}
    assert client.get(HERE, query, follow=True).status_code == 200


def test_a_garden_in_play_gets_no_values_and_no_bots(client, maple, iris):
    match = factories.match(maple, iris, "c4 b3")
    page = client.get(HERE, {"position": f"{factories.DEAL} c4 b3"})
    assert "being played in a match right now" in page.text
    assert not re.search(
        r'class="note"|wins (with)?in|leads to|plot [^"]*best|name="bot"', page.text
    )
    match.delete()
    assert notes(client.get(HERE, {"position": f"{factories.DEAL} c4 b3"}))


def test_past_the_limit_the_board_works_without_values(client, monkeypatch):
    monkeypatch.setattr(values, "SOLVES", Limit("analysis", times=1, seconds=60))
    assert notes(client.get(HERE, {"position": LATE}))
    page = client.get(HERE, {"position": LATE})
    assert (shown(page), notes(page)) == (LATE, {})
    assert "Too many positions" in page.text
    assert notes(client.get(HERE, {"position": LATE}, REMOTE_ADDR="127.0.0.2"))


def test_an_ipv6_network_shares_one_limit(client, monkeypatch):
    monkeypatch.setattr(values, "SOLVES", Limit("analysis", times=1, seconds=60))
    assert notes(client.get(HERE, {"position": LATE}, REMOTE_ADDR="2001:db8::1"))
    assert not notes(client.get(HERE, {"position": LATE}, REMOTE_ADDR="2001:db8::2"))
    assert notes(client.get(HERE, {"position": LATE}, REMOTE_ADDR="2001:db8:0:1::1"))


def test_a_bot_takes_up_the_position_that_is_shown(client):
    page = client.get(HERE, {"position": LATE, "full_board": "blocked"})
    action, form = re.search(r'(?s)method="post" action="([^"]+)">(.*?)</form>', page.text).groups()
    fields = re.findall(r'name="(\w+)" value="([^"]*)"', form)
    assert sum(name == "bot" for name, _ in fields) == 5
    assert client.post(action, dict(fields)).url == Match.objects.get().get_absolute_url()


def test_a_garden_is_laid_out_tile_by_tile(client):
    page = client.get(f"{HERE}garden/", {"tiles": "e4", "add": "b"})
    assert "Which tile is at d1?" in page.text
    assert follow(client, page, "undo").context["layout"].digits == "e4"
    assert client.get(f"{HERE}garden/?tiles=e4?z&add=e").context["layout"].digits == "e4"
    whole = client.get(f"{HERE}garden/", {"tiles": DEAL[:15], "add": "f"})
    assert f'href="{HERE}?position={DEAL}"' in whole.text
