from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.study.quiz.models import Round, Turn
from tests.live.browser.tab import PHONE


def check_look(tab):
    violations = Axe().run(tab.page).response["violations"]
    assert not [each for each in violations if each["impact"] in ("serious", "critical")]
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_visitor_plays_a_round_on_a_phone(visit):
    tab = visit(None, "/learn/quiz/", **PHONE)
    check_look(tab)
    tab.page.get_by_role("button", name="Okiya tactics").click()
    tab.button("Ask the players").click()
    expect(tab.page.get_by_text("Too few other players")).to_be_focused()
    tab.button("Swap question").click()
    expect(tab.button("Swap question")).to_be_disabled()
    tab.button("Remove two").click()
    expect(tab.find(".quiz-answer:enabled")).to_have_count(2)
    Round.objects.update(length=2)
    for number in 1, 2:
        expect(tab.find("#round header")).to_contain_text(f"Question {number} of")
        tab.find(".quiz-answer").nth(Turn.objects.get(number=number).right).click()
        expect(tab.find("#verdict")).to_contain_text("Right! You earn 10 points.")
        if number == 1:
            check_look(tab)
        expect(tab.find("#round .primary")).to_be_focused()
        tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_text("2 of 2 right")).to_be_focused()
    check_look(tab)
    assert tab.loads == 2
    tab.link("Sign up to keep your points and join the leaderboard.").click()
    tab.sign_up("fern")
    expect(tab.find("#you")).to_contain_text("20")
