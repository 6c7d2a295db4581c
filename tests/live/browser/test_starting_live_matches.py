"""Being called to a live match, and waiting for someone who is not there yet."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.lobby import pairing
from games.lobby import services as lobby
from games.matches.terms import Terms
from tests import factories
from tests.factories import fresh
from tests.live.browser.tab import PHONE, pair
from tests.servers import eventually

# A headless browser never hides a tab by itself.
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_NOTES = """() => {
  window.notes = 0;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (window.notes += 0.5);
}"""


def link_from(maker, terms=None):
    return lobby.challenge(challenger=maker, terms=terms or factories.terms(), opponents=[None])


def accept(visit, link, **options):
    tab = visit(factories.person(), link, **options)
    tab.button("Accept").click()
    expect(tab.find("#waiting")).to_contain_text(f"Waiting for {link.challenger} to arrive")
    expect(tab.find("#waiting")).to_be_in_viewport(ratio=1)
    link.refresh_from_db()
    return tab


def clocks_start(match, *tabs):
    for tab in tabs:
        expect(tab.find(".controls")).to_contain_text("Time for a first move")
    assert not fresh(match).awaits_players


def test_a_hidden_tab_rings_and_goes_to_the_match_once_it_is_shown(visit):
    link = link_from(factories.person())
    maker = visit(link.challenger, link).connected()
    maker.find("h1").click()  # browsers allow no sound before that
    maker.page.evaluate(COUNT_NOTES)
    maker.page.evaluate(SET_HIDDEN, True)
    friend = accept(visit, link, **PHONE)
    expect(maker.page).to_have_title(re.compile("^● Your match is ready · A challenge"))
    expect(maker.link("Go to the match")).to_be_visible()
    assert maker.page.evaluate("notes") > 0
    assert (maker.loads, fresh(link.match).awaits_players) == (1, True)

    maker.page.evaluate(SET_HIDDEN, False)
    clocks_start(link.match, maker, friend)


def test_a_board_that_opened_with_nobody_there_waits_for_a_touch(visit):
    link = link_from(factories.person())
    maker = visit(link.challenger, link).connected()
    maker.page.evaluate("const now = Date.now; Date.now = () => now() + 120_000")
    friend = accept(visit, link)
    expect(maker.find("#waiting")).to_contain_text("Are you there?", use_inner_text=True)
    maker.connected()
    assert link.match.seat_set.get(player=link.challenger).present_until is None

    maker.page.mouse.move(50, 50)
    clocks_start(link.match, maker, friend)


def test_an_account_page_is_not_left_for_a_match(visit):
    link = link_from(factories.person())
    maker = visit(link.challenger, "/accounts/").connected()
    accept(visit, link)
    expect(maker.link("Go to the match")).to_be_visible()
    assert maker.loads == 1


def test_playing_a_bot_on_a_phone_brings_words_and_a_button(visit):
    link = link_from(factories.person())
    practice = factories.match(link.challenger, factories.bot(), rated=False)
    maker = visit(link.challenger, practice, **PHONE).connected()
    friend = accept(visit, link)
    call = maker.find(".call")
    expect(call).to_contain_text(re.compile(r"Your match against player\d+ is ready"))
    expect(call).to_be_in_viewport(ratio=1)
    box = call.bounding_box()
    assert box["y"] + box["height"] <= maker.find(".seat.far").bounding_box()["y"]

    maker.link("Go to the match").tap()
    clocks_start(link.match, maker, friend)


@pytest.mark.slow
def test_someone_who_is_typing_is_called_and_not_taken_away(visit):
    link = link_from(factories.person(), Terms("iki", {}, factories.LIVE, rated=False))
    maker = visit(link.challenger, "/play/?against=player", **PHONE).connected()
    maker.page.get_by_label("Their name").fill("half a nam")
    friend = accept(visit, link, **PHONE)
    expect(maker.link("Go to the match")).to_be_visible()

    friend.button("Call it off").click()
    expect(friend.find(".dock")).to_contain_text("It counts against nobody.")
    expect(maker.find(".call")).to_contain_text("called off while you were away")
    maker.button("OK").tap()
    expect(maker.find(".call")).to_be_hidden()
    expect(maker.page.get_by_label("Their name")).to_have_value("half a nam")


@pytest.mark.slow
def test_a_waiting_board_in_a_hidden_tab_does_not_count_as_seen(visit):
    link = link_from(factories.person())
    friend = accept(visit, link)
    eventually(lambda: len(fresh(link.match).absentees) == 1)
    friend.page.evaluate(SET_HIDDEN, True)
    eventually(lambda: len(fresh(link.match).absentees) == 2)
    maker = visit(link.challenger, link, java_script_enabled=False)
    expect(friend.page).to_have_title(re.compile("^● Your match is ready"))
    expect(maker.find("#waiting")).to_contain_text("Waiting for player")

    friend.page.evaluate(SET_HIDDEN, False)
    clocks_start(link.match, friend)
    expect(friend.page).to_have_title(re.compile("^player"))


def test_a_page_whose_polls_have_stopped_stays_in_the_queue_until_it_closes(visit):
    player = factories.person()
    tab = visit(player, "/lobby/")
    tab.page.route(
        re.compile(r"/pairing/\d+/$"),
        lambda r: r.abort() if r.request.resource_type == "xhr" else r.continue_(),
    )
    tab.find("[formaction='/pairing/okiya-fast/']").click()
    tab.until(lambda: player.searches.exclude(held_until=None).exists())
    player.searches.update(seen_at=F("seen_at") - timedelta(minutes=1))
    assert pairing.present().filter(player=player).exists()

    tab.page.close()
    eventually(lambda: not pairing.present().filter(player=player).exists())


@pytest.mark.slow
def test_only_a_visitor_is_asked_to_log_in_however_the_match_goes_on(visit):
    opener, answerer, match = pair(clock=factories.SLOW)
    visitor = visit(None, match, **PHONE).connected()
    spectator = visit(factories.person(), match).connected()
    visit(opener, match).connected().take("c4")
    spectator.shows("c4")
    expect(spectator.find(".controls")).to_contain_text("You are watching.")
    visitor.shows("c4")
    visitor.link("Log in to move").tap()
    visitor.page.fill("[name=login]", answerer.username)
    visitor.page.fill("[name=password]", factories.PASSWORD)
    visitor.page.click("main form .primary")
    visitor.take("b3")
    spectator.shows("c4 b3")
