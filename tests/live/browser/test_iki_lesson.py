"""IKI's lesson, finished from the screen alone: by pressing what is lit."""

import pytest
from django.utils.translation.trans_real import translation
from playwright.sync_api import expect

from tests.live.browser.tab import PHONE
from tests.live.browser.test_iki import DESK, serious_faults

HERE = "/learn/iki/"
ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}

OUT_OF_VIEW = """(screen) => [...document
  .querySelectorAll(".status, #street, .sheet, .dock > *, .can")]
  .filter((part) => {
    const { top, bottom, width } = part.getBoundingClientRect();
    return width && (top < -1 || bottom > screen.height + 1);
  })
  .map((part) => part.id || part.className)"""


def fits(tab):
    screen = tab.page.viewport_size
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= screen["width"], (
        tab.page.url
    )
    assert tab.page.evaluate(OUT_OF_VIEW, screen) == [], tab.page.url


def answer(tab, act):
    """Do it, and wait for the place that it leads to."""
    before = tab.page.url
    act()
    expect(tab.page).not_to_have_url(before)


def tap(tab, thing):
    """As the coach says: a card, shop or house opens its panel, whose button chooses it."""
    reader = tab.find(f"#read-{thing.get_attribute('id')}")
    if reader.count():
        reader.tap()
        thing = tab.find(".reading:popover-open .choose")
    answer(tab, thing.click)  # taps on one spot, this quickly, would count as a double tap


@pytest.mark.slow
@pytest.mark.parametrize(
    ("screen", "language"),
    [(PHONE, "en-GB"), (PHONE, "fr-FR"), (ON_ITS_SIDE, "en-GB")],
    ids=["upright", "upright in French", "on its side"],
)
def test_a_visitor_finishes_it_on_a_phone_and_starts_a_match(visit, screen, language):
    said = translation(language.lower()).gettext
    tab = visit(None, "/learn/", reduced_motion="reduce", locale=language, **screen)
    tab.find(f"main a[href='{HERE}']").tap()
    tab.page.wait_for_url(f"**{HERE}")
    to_audit = {"Hire any card", "Buy rice", "Your Plasterer is safe", "Scoring: types of card"}
    to_audit = set(map(said, to_audit))
    while (headline := tab.find("#headline").inner_text()) != said("You know the game"):
        fits(tab)
        if headline in to_audit and screen is PHONE:
            assert not serious_faults(tab)
        to_audit.discard(headline)
        lit = tab.find(".thing.can")
        tap(tab, lit.last if lit.count() else tab.find("#end, #onward"))
    assert not to_audit
    fits(tab)
    tab.button(said("Play %(name)s, the easiest bot") % {"name": "Kozo"}).click()
    assert tab.match_id
    expect(tab.find("#headline")).to_have_text(said("Choose your first card"))


def test_it_is_played_by_keyboard_and_keeps_its_place(visit):
    tab = visit(None, HERE, **DESK)
    press, headline = tab.page.keyboard.press, tab.find("#headline")
    tab.button("Next").focus()
    for lit in "#card-salt-peddler", "#house-C1", "#end", "#way-2":
        answer(tab, lambda: press("Enter"))
        expect(tab.find(lit)).to_be_focused()
    expect(tab.find("#spoken")).to_contain_text("Choose 2 steps")
    press("ArrowRight")
    press("Enter")
    expect(tab.find("#spoken")).to_contain_text("In a match you could do that.")
    expect(tab.find("#way-2")).to_be_focused()

    tab.page.reload()
    expect(headline).to_have_text("Choose 2 steps")
    tab.page.go_back()
    expect(headline).to_have_text("Confirm your turn")
    tab.link("Back").click()
    expect(headline).to_have_text("Choose a house for it")
    tab.button("Skip").click()
    expect(headline).to_have_text("Confirm your turn")
    tab.find("#progress").click()
    tab.button("Payday").click()
    expect(headline).to_have_text("It is payday")


def test_a_double_click_or_a_lost_answer_skips_nothing(visit):
    tab = visit(None, f"{HERE}?step=25", **DESK)
    headline = tab.find("#headline")
    tab.page.route(f"**{HERE}*", lambda route: route.abort(), times=1)
    tab.button("Next").click()
    expect(tab.find("#failure")).to_be_visible()
    answer(tab, tab.button("Next").click)
    tab.button("Next").dispatch_event("click", {"detail": 2})
    answer(tab, tab.link("Back").click)
    expect(headline).to_have_text("It is payday")
