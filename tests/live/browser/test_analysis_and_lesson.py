import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live.browser.tab import PHONE

DEAL = "0123456789abcdef"[::-1]  # no other test's match is played on it
HERE = "/learn/analysis/"


def fits_a_phone(tab, *parts):
    """Accessible, no wider than the screen, and with these parts in view from the top."""
    violations = Axe().run(tab.page).response["violations"]
    assert not [each for each in violations if each["impact"] in ("serious", "critical")]
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    for part in parts:
        bottom = tab.find(part).evaluate("part => part.getBoundingClientRect().bottom + scrollY")
        assert bottom <= 640, part


def test_a_garden_is_laid_out_analysed_and_played_on(visit):
    tab = visit(None, f"{HERE}garden/", **PHONE)
    tab.find("#add-3").tap()
    expect(tab.find("#spoken")).to_contain_text("You put the maple in the rain at a1.")
    tab.link("Undo").tap()
    expect(tab.find(".bare")).to_have_count(16)
    # Faster than any server answers.
    tab.page.evaluate("deal => [...deal].map((tile) => window[`add-${tile}`].click())", DEAL)
    expect(tab.link("Analyse it")).to_be_visible()
    fits_a_phone(tab, ".garden", "#box", ".controls")
    tab.link("Analyse it").tap()

    expect(tab.find("#garden .note")).to_have_count(12)
    tab.take("a1")
    expect(tab.find("#spoken")).to_contain_text("Blue to move")
    expect(tab.find("#garden .note")).to_have_count(6)
    fits_a_phone(tab, "#garden", ".steps")
    assert tab.page.url.endswith(f"{HERE}?position={DEAL}+a1")
    expect(tab.find("#link")).to_have_value(tab.page.url)
    tab.link("One move back").tap()
    expect(tab.tokens).to_have_count(0)
    tab.page.reload()
    tab.link("One move forward").tap()
    tab.shows("a1")
    tab.link("Hide results").tap()
    expect(tab.find("#garden .note")).to_have_count(0)

    tab.page.get_by_label("Paste a position").fill(f"{DEAL.upper()}, a1, b2")
    tab.button("Open").tap()
    expect(tab.find("#mistake")).to_contain_text("Move 2 cannot be played.")
    fits_a_phone(tab)
    tab.page.get_by_label("Paste a position").fill(f"{DEAL.upper()}, a1, b1")
    tab.button("Open").tap()
    tab.button("Koi").tap()
    assert tab.match_id
    expect(tab.find(".my-turn #garden .token")).to_have_count(2)


def test_a_newcomer_goes_from_the_lesson_to_a_game(visit):
    tab = visit(None, "/learn/lesson/", color_scheme="dark", **PHONE)
    tab.find("#b2").tap()
    expect(tab.find("#spoken")).to_contain_text("must come from the border")
    fits_a_phone(tab, "#garden")
    for number, answer in enumerate(["a1", "d1", "c1", "d4", "c2"], 2):
        tab.take(answer)
        expect(tab.link("Next")).to_be_focused()
        tab.page.keyboard.press("Enter")
        expect(tab.page).to_have_url(re.compile(f"step={number}$"))
        expect(tab.find("#garden :focus")).to_have_count(1)
    tab.take("c1")
    expect(tab.prompt).to_contain_text("Blue could then take")
    expect(tab.tokens).to_have_count(8)
    tab.take("b3")
    expect(tab.headline).to_have_text("You know the rules")
    fits_a_phone(tab, "#garden", ".controls")
    tab.button("Play Sparrow, the easiest bot").tap()
    assert tab.match_id


def test_quick_taps_are_all_played_and_arrow_keys_step_through_them(visit):
    tab = visit(None, f"{HERE}?position={DEAL}")
    tab.page.evaluate("['a1', 'a1', 'b1', 'b2'].map((cell) => window[cell].click())")
    tab.shows("a1 b1 b2")
    for key, spoken, tokens in [("ArrowLeft", "Red to move", 2), ("ArrowRight", "Blue to move", 3)]:
        tab.page.keyboard.press(key)
        expect(tab.tokens).to_have_count(tokens)
        expect(tab.find("#spoken")).to_contain_text(spoken)
