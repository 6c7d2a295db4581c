from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live.browser.tab import PHONE, pair


def is_accessible(tab):
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(tab.page).response["violations"] == []


def test_the_review_arrives_and_a_mistake_is_tried_again(visit):
    _, answerer, match = pair("c1 a3 d3 b3 d2 a2 b1")
    tab = visit(answerer, match, reduced_motion="reduce", **PHONE).connected()
    expect(tab.find("#review")).to_have_count(0)
    tab.take("b2")
    expect(tab.find(".strip a")).to_have_count(9)
    assert tab.loads == 1
    is_accessible(tab)
    tab.link("Review").click()
    expect(tab.find("#review")).to_be_focused()
    expect(tab.find(".strip")).to_be_in_viewport(ratio=1)

    tab.find("#mistake-6").click()
    expect(tab.find(".mistake h3")).to_have_text(f"{answerer} threw away a win with a2")
    expect(tab.find("#b4 .note")).to_have_text("Better")
    for part in ("#garden", ".steps", ".mistake [data-speak] strong"):
        expect(tab.find(part)).to_be_in_viewport(ratio=1)
    is_accessible(tab)

    tab.button("Try again from here").click()
    expect(tab.headline).to_have_text("Your turn")
    tab.shows("c1 a3 d3 b3 d2")
    expect(tab.find("h1")).to_contain_text("Tengu")

    tab.go(answerer)
    expect(tab.find("#accuracy .figure")).to_contain_text("25%")
    is_accessible(tab)
