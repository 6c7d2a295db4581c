"""Sharing links, and the pictures in the list of matches."""

from playwright.sync_api import expect

from games.lobby import services as lobby
from games.study.puzzles.models import Puzzle
from tests import factories
from tests.factories import SLOW
from tests.games.competitions import hosting
from tests.live.browser.tab import PHONE, act_elsewhere, pair

# A headless browser has no share sheet, so this notes what one would be given.
SHEET = """navigator.share = async (data) => {
  if (window.failsWith) throw new DOMException("", window.failsWith);
  window.shared = data.url;
}"""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_a_phone_shares_each_kind_of_page_through_its_sheet(visit, site):
    player, _, match = pair("c4", clock=SLOW)
    challenge = lobby.challenge(challenger=player, terms=factories.terms(SLOW), opponents=[None])
    tab = visit(player, **PHONE, **CLIPBOARD)
    tab.page.add_init_script(SHEET)
    for page in challenge, hosting.organise("league"), Puzzle.objects.first(), match:
        tab.go(f"{page.get_absolute_url()}?step=0").button("Share").tap()
        assert tab.page.evaluate("window.shared") == site.url + page.get_absolute_url()

    # By keyboard, because a match page ignores a second tap that follows the first closely.
    tab.page.evaluate("navigator.clipboard.writeText('before'); window.failsWith = 'AbortError'")
    tab.button("Share").press("Enter")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "before"
    tab.page.evaluate("window.failsWith = 'NotAllowedError'")
    tab.button("Share").press("Enter")
    expect(tab.button("Copied")).to_be_visible()


def test_a_computer_copies_the_link_even_without_the_clipboard_api(visit, site):
    player, _, match = pair("c4", clock=SLOW)
    tab = visit(player, match, **CLIPBOARD).connected()
    tab.page.evaluate("navigator.clipboard.writeText = undefined")
    tab.button("Copy the link").dblclick()
    expect(tab.button("Copied")).to_be_visible()
    assert (
        tab.page.evaluate("navigator.clipboard.readText()") == site.url + match.get_absolute_url()
    )
    expect(tab.button("Copy the link")).to_be_visible()


def test_a_list_follows_live_and_correspondence_moves(visit, site):
    player, other, live = pair("c4 b3 c3")
    slow = factories.match(other, player, clock=SLOW)
    tab = visit(player, "/matches/your-turn/", **PHONE).connected()
    rows = tab.find(".running-match")
    expect(rows).to_have_count(1)
    before = rows.locator("img").get_attribute("src")

    act_elsewhere(site, live, other, move="d1")
    expect(rows).to_contain_text("at d1.")
    assert rows.locator("img").get_attribute("src") != before
    act_elsewhere(site, slow, other, move="c4")
    expect(rows.nth(1)).to_contain_text("at c4.")
    tab.until(lambda: rows.locator("img").evaluate_all("all => all.every((i) => i.naturalWidth)"))


def test_a_first_visit_to_the_daily_puzzle_is_noted(visit):
    tab = visit(None, "/learn/puzzles/daily/")
    tab.until(lambda: "sessionid" in {cookie["name"] for cookie in tab.page.context.cookies()})
