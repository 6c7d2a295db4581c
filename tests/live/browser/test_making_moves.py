import json
import re

from playwright.sync_api import expect

from tests import factories
from tests.live.browser.tab import Tab, act_elsewhere, moves_of, pair

CLOCK = re.compile(r"\d+:\d\d")


class Wiretap:
    """Sits on a tab's socket, and holds back whatever the player does."""

    def __init__(self, tab, match):
        self.held, self.frames, self.loses_next_frame = [], [], False
        tab.page.route_web_socket("**/ws/**", self._connect)
        tab.go(match).until(lambda: self.frames)

    def _connect(self, page):
        self.page, self.server = page, page.connect_to_server()
        page.on_message(self._from_page)
        self.server.on_message(self._from_server)

    def _from_page(self, text):
        if (message := json.loads(text))["type"] == "act":
            self.held.append(message)
        else:
            self.server.send(text)

    def _from_server(self, text):
        if (message := json.loads(text))["type"] == "frame":
            self.frames.append(str(message["parts"]))
            if self.loses_next_frame:
                self.loses_next_frame = False
                return
        self.page.send(text)


def test_a_move_shows_at_once_and_is_taken_back_if_refused(visit):
    opener, _, match = pair("c4 b3")
    tab = visit(opener)
    tap = Wiretap(tab, match)
    stack_top = tab.find(".stack-top use")
    before, taken = stack_top.get_attribute("href"), tab.find("#c3 use").get_attribute("href")
    tab.take("c3")
    expect(tab.find("#c3.token.last")).to_be_visible()
    expect(stack_top).to_have_attribute("href", taken)

    tap.server.send(json.dumps(tab.until(lambda: tap.held)[0] | {"version": 0}))
    expect(tab.refusal).to_have_text("The board had changed, so that move was not played.")
    tab.shows("c4 b3")
    expect(stack_top).to_have_attribute("href", before)
    expect(tab.find(".my-turn #c3.legal")).to_be_visible()


def test_a_lost_move_is_taken_back_even_if_a_draw_offer_crossed_it(site, visit):
    opener, answerer, match = pair("c4 b3")
    tab = visit(opener)
    tap = Wiretap(tab, match)
    tab.take("c3")
    act_elsewhere(site, match, answerer, action="offer_draw")
    tab.until(lambda: "offers a draw" in tap.frames[-1])
    tap.page.close()
    expect(tab.refusal).to_contain_text("The server did not answer")
    tab.shows("c4 b3")
    expect(tab.button("Accept a draw")).to_be_visible()


def test_a_page_that_misses_a_frame_starts_again_from_a_whole_one(site, visit):
    opener, answerer, match = pair("c4 b3 c3")
    tab = visit(opener)
    tap = Wiretap(tab, match)
    tap.loses_next_frame = True
    act_elsewhere(site, match, answerer, move="d1")
    act_elsewhere(site, match, opener, move="c1")
    tab.shows("c4 b3 c3 d1 c1")
    tab.until(lambda: len(tap.frames) == 4)
    act_elsewhere(site, match, answerer, move="a3")
    tab.shows("c4 b3 c3 d1 c1 a3")

    built = tab.find("#table").aria_snapshot()
    tab.page.reload()
    assert CLOCK.sub("", tab.find("#table").aria_snapshot()) == CLOCK.sub("", built)


def test_a_double_click_acts_once(visit):
    opener, _, match = pair("c4 b3")
    tab = visit(opener)
    tap = Wiretap(tab, match)
    tab.button("Offer a draw").dblclick()
    tab.find("#c3").dblclick()
    tab.until(lambda: any("move" in message for message in tap.held))
    assert [each.get("move") or each["action"] for each in tap.held] == ["offer_draw", "c3"]
    tap.server.send(json.dumps(tap.held[-1]))
    tab.shows("c4 b3 c3")


def test_a_tile_that_may_not_be_taken_says_why(visit):
    opener, answerer, match = pair()
    tab, waiting = visit(opener, match), visit(answerer, match)
    tab.find("#b2").click()
    expect(tab.refusal).to_contain_text("border")
    expect(tab.refusal).to_be_visible()
    waiting.find("#a1").click()
    expect(waiting.refusal).to_have_text("It is not your turn.")
    tab.shows("")
    assert factories.fresh(match).version == match.version


def test_an_earlier_position_cannot_be_played_on(visit):
    opener, _, match = pair("c4 b3 c3 d1")
    tab = visit(opener, match).connected()
    tab.find("#step-2").click()
    expect(tab.headline).to_have_text("After move 2")
    tab.find("#c3.legal").click()
    tab.find("#c1").click()  # legal in the present
    expect(tab.tokens).to_have_count(2)
    tab.find("#step-last").click()
    expect(tab.headline).to_have_text("Your turn")
    assert moves_of(match) == "c4 b3 c3 d1"
    tab.take("c1")
    tab.shows("c4 b3 c3 d1 c1")


def test_a_move_is_a_plain_form_post_without_javascript(visit):
    opener, _, match = pair(clock=factories.SLOW)
    tab = visit(opener, match, java_script_enabled=False)
    tab.find("#b2").click()
    expect(tab.find(".notice")).to_contain_text("border")
    tab.take("c4")
    expect(tab.tokens).to_have_count(1)
    assert moves_of(match) == "c4"


def test_logging_out_in_another_tab_leaves_a_spectator(site, visit):
    opener, answerer, match = pair("c4 b3 c3")
    tab = visit(opener, match).connected()
    other = Tab(tab.page.context.new_page()).go("/rules/")
    other.button(f"Menu for {opener}").click()
    other.button("Log out").click()
    expect(tab.link("Log in to move")).to_be_visible()
    act_elsewhere(site, match, answerer, move="d1")
    tab.shows("c4 b3 c3 d1")
    expect(tab.headline).to_have_text(f"{opener} to move")
