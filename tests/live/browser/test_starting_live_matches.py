"""Being called to a live match, and waiting for someone who is not there yet."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.lobby import pairing
from games.lobby import services as lobby
from games.lobby.presets import PRESETS
from games.matches.models import Match
from games.matches.terms import Terms
from tests import factories
from tests.factories import fresh
from tests.live.browser.tab import PHONE, Tab, pair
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
        expect(tab.find(".controls")).to_contain_text("Time for the first move")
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


def test_a_search_goes_on_in_any_tab_without_polling_until_the_last_one_closes(visit):
    player = factories.person(time_zone="UTC")
    tab = visit(player, "/lobby/")
    tab.find("#join-okiya-steady").dblclick()
    tab.link("Solve a puzzle").click()
    expect(tab.find("#searching")).to_contain_text("Finding an opponent")
    other = Tab(tab.page.context.new_page())
    other.page.clock.install()
    other.go("/rules/").connected()
    fetches = []
    other.page.on("request", lambda sent: fetches.append(sent.url))
    other.page.clock.fast_forward(10_000)  # not as far as its next ping

    held = player.searches.get().held_until
    tab.page.close()
    other.until(lambda: player.searches.filter(held_until__gt=held).exists())
    player.searches.update(seen_at=F("seen_at") - timedelta(seconds=30))
    assert player.searches.present().exists()
    assert not [url for url in fetches if "/static/" not in url]

    other.page.close()
    eventually(lambda: player.searches.filter(held_until=None).exists())
    player.searches.update(seen_at=F("seen_at") - timedelta(minutes=1))
    eventually(lambda: not player.searches.exists())


def test_a_searcher_is_called_away_from_the_offered_bot_whose_clock_then_waits(visit):
    player = factories.person()
    search = pairing.join(player=player, preset=PRESETS["okiya-fast"])
    player.searches.update(created_at=F("created_at") - timedelta(seconds=18))
    tab = visit(player, search, **PHONE)
    tab.find(".offer").tap()
    against_bot = Match.objects.get(pk=tab.match_id)
    for part in "#stop-searching", ".seat.far", "#garden", ".seat.near":
        expect(tab.find(part)).to_be_in_viewport(ratio=1)

    rival = visit(factories.person(), "/lobby/")
    expect(rival.find("#join-okiya-fast")).to_contain_text("1 waiting")
    rival.find("#join-okiya-fast").click()
    expect(tab.find("#waiting")).to_contain_text("Your clock is stopped")
    expect(tab.find("#searching")).to_have_count(0)
    tab.link("Go to the match").tap()
    clocks_start(Match.objects.get(pk=rival.match_id), tab, rival)
    assert fresh(against_bot).is_set_aside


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
