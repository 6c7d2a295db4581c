import re

import pytest
from playwright.sync_api import expect

from tests import factories
from tests.live.browser.tab import act_elsewhere, pair
from tests.servers import eventually


def challenge(tab, opponent):
    tab.go("/play/?against=player")
    tab.page.get_by_label("Their name").fill(opponent.username)
    tab.button("Send the challenge").click()
    expect(tab.find("h1")).to_have_text(f"Waiting for {opponent}")


def test_the_lobby_follows_a_challenge_from_its_posting_to_its_match(visit):
    poster, taker = factories.person(), factories.person()
    onlooker, taking = visit(None, "/lobby/").connected(), visit(taker, "/lobby/").connected()
    posting = visit(poster, "/play/?against=anyone")
    posting.button("Post the challenge").click()
    expect(onlooker.find("#open-challenges")).to_contain_text(poster.username)

    taking.button("Accept").click()
    assert posting.match_id == taking.match_id
    expect(onlooker.find("#open-challenges")).to_contain_text("Nobody is waiting.")
    expect(onlooker.find(".row", has_text=f"{poster} – {taker}")).to_contain_text("Watch")
    assert onlooker.loads == 1


@pytest.mark.slow
def test_a_challenge_by_name_is_declined_and_another_accepted(visit):
    challenger, opponent = factories.person(), factories.person()
    asking, asked = visit(challenger), visit(opponent, "/rules/").connected()
    challenge(asking, opponent)
    expect(asked.find(".toasts")).to_contain_text(f"{challenger} challenges you")
    asked.button("Decline").click()
    expect(asking.find("h1")).to_have_text("This challenge was declined")

    challenge(asking, opponent)
    asked.button("Accept").click()
    assert asking.match_id == asked.match_id


@pytest.mark.slow
def test_the_count_of_waiting_matches_follows_the_moves_and_leads_to_the_next(site, visit):
    player, rival, first = pair("c4", clock=factories.SLOW)
    second = factories.match(player, rival, "c4", clock=factories.SLOW)
    tab = visit(player, "/").connected()
    badge = tab.find("[data-turns]")
    expect(badge).to_be_hidden()

    for count, match in enumerate([first, second], 1):
        act_elsewhere(site, match, rival, move="b3")
        expect(badge).to_have_text(f"Your turn {count}")
        expect(tab.page).to_have_title(f"({count}) Home · Okiya")
        expect(tab.find("#your-turn .row")).to_have_count(count)

    tab.find("#your-turn .cover").first.click()
    assert tab.match_id == first.pk
    tab.take("c3")
    expect(tab.page).to_have_title(re.compile(r"^\(1\) player"))
    tab.link("Next match").click()
    tab.page.wait_for_url(second.get_absolute_url())
    tab.take("c3")
    expect(badge).to_be_hidden()
    expect(tab.page).to_have_title(re.compile(r"^player"))
    expect(tab.link("Next match")).to_be_hidden()


def test_only_the_current_page_keeps_a_socket(visit, network):
    player, _, match = pair(clock=factories.SLOW)
    tab = visit(player, through=network)
    for _ in range(20):
        tab.go("/lobby/").connected()
        tab.go(match).connected()
    address = f"/ws{match.get_absolute_url()}?frames=parts&language=en-gb"
    eventually(lambda: network.websockets == [address])
    tab.page.go_back()
    eventually(lambda: network.websockets == ["/ws/lobby/?language=en-gb"])
