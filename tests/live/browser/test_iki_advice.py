"""IKI's review and hint in real browsers, with real workers."""

from playwright.sync_api import expect

from games.matches import services
from tests import factories
from tests.games.matches.test_stand_ins import do
from tests.games.study.review.test_iki_review import begun
from tests.live.browser.tab import PHONE
from tests.live.browser.test_iki import serious_faults


def test_a_review_outlasts_a_cut_network_and_leads_to_the_board_and_back(visit):
    loser = factories.person()
    match = do(services.resign, begun(loser, factories.person(), month=5), 0)
    tab = visit(loser, match, **PHONE)
    link = tab.link("Review: see why you lost")
    expect(link).to_be_in_viewport(ratio=1)
    tab.page.route("**/review/iki/*/?seat=0", lambda route: route.abort(), times=2)
    link.tap()
    expect(tab.find("#verdict")).to_be_in_viewport(ratio=1)
    expect(tab.find("#review-status")).to_contain_text("You finished")
    assert tab.loads == 2
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not serious_faults(tab)

    alternative = tab.find(".alternative").first.text_content()
    tab.link("See this position on the board").first.tap()
    expect(tab.find(".dock .advice")).to_contain_text(alternative)
    tab.link("Back to the review").tap()
    expect(tab.find(".alternative").first).to_be_in_viewport()
