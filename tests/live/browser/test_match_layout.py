"""What can be seen and reached on the match page."""

import pytest
from playwright.sync_api import expect

from games.matches import chat, services
from tests import factories
from tests.live.browser.tab import PHONE, act_elsewhere, pair
from tests.live.browser.test_stepping_back import iki_after

# Whether a press in the middle of the element would reach it.
IS_ON_TOP = """element => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.mark.parametrize("moves", [factories.OPENER_LINE, factories.FULL_BOARD])
def test_the_board_never_covers_the_chat_on_a_phone(visit, moves):
    opener, _, match = pair(moves)
    chat.say(seat=match.seats[1], text="Well played")
    tab = visit(opener, match, **PHONE)
    expect(tab.find(".strip")).to_be_visible()
    for part in "#chat summary", "#lines bdi", "#say [name=text]", "#note summary":
        for place in "start", "center", "end":
            tab.find(part).evaluate("(part, block) => part.scrollIntoView({ block })", place)
            assert tab.find(part).evaluate(IS_ON_TOP), (part, place)


def test_a_french_phone_shows_the_board_the_clocks_and_the_tile_to_match(visit):
    _, answerer, match = pair("a2", format="pair")  # with the longest prompt, and a pair's goal
    tab = visit(answerer, match, locale="fr-FR", **PHONE)
    expect(tab.prompt.first).to_contain_text("un cerisier ou de la pluie")
    clocks = tab.find(".seat .clock").all()
    assert len(clocks) == 2
    for part in tab.find("#garden"), *clocks, tab.find(".stack-top"), tab.find(".goal"):
        expect(part).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    # While this match runs, the next test's review of the same layout would be withheld.
    services.abort(match_id=match.pk, player_id=answerer.pk)


def presses_to_rematch(tab, start):
    expect(tab.find("#rematch-button")).to_be_visible()
    tab.find(start).last.focus()
    for presses in range(1, 60):
        tab.page.keyboard.press("Tab")
        if tab.find("#rematch-button:focus").count():
            return presses
    pytest.fail("Tab never reaches Rematch")


def test_rematch_is_a_few_presses_of_tab_from_the_garden(visit):
    opener, _, match = pair(factories.FULL_BOARD)
    tab = visit(opener, match)
    expect(tab.find(".strip")).to_be_visible()
    assert presses_to_rematch(tab, "#garden [tabindex='0']") <= 2


def test_rematch_is_a_few_presses_of_tab_from_ikis_street(site, visit):
    match = iki_after(20)
    act_elsewhere(site, match, match.waiting_for, action="resign")
    assert presses_to_rematch(visit(match.waiting_for, match), "#street .thing[tabindex='0']") <= 6


def test_no_tile_is_lit_for_a_player_who_is_logged_out(visit):
    def looks(viewer):
        tiles = visit(viewer, match, reduced_motion="reduce").find("#garden .tile svg")
        return set(tiles.evaluate_all("all => all.map((each) => getComputedStyle(each).opacity)"))

    opener, _, match = pair("c4 b3")
    assert (len(looks(opener)), len(looks(None))) == (2, 1)


def test_a_clocks_tenths_follow_the_decimal_mark_of_the_pages_language(visit):
    opener, answerer, match = pair("c4 b3", clock=factories.SLOW)
    for player, locale, face in (opener, "fr-FR", "0:00,0"), (answerer, "en-GB", "0:00.0"):
        tab = visit(player, match, locale=locale).connected()
        # A real clock would not stay under ten seconds for long enough.
        tab.page.evaluate("""document.body.insertAdjacentHTML(
          "beforeend", '<b id="spent" data-deadline="0"></b>')""")
        expect(tab.find("#spent")).to_have_text(face)
