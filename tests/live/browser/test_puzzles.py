from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.study.puzzles.models import Puzzle
from tests import factories
from tests.games.study.puzzles.moves import right, wrong
from tests.live.browser.tab import PHONE


def is_sound(tab):
    found = Axe().run(tab.page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_puzzle_is_missed_retried_and_stepped_through_on_a_phone(site, visit):
    puzzle = next(each for each in Puzzle.objects.filter(goal="win") if each.steps == 2)
    tab = visit(factories.person(), puzzle, **PHONE)
    expect(tab.headline).to_have_text("Win in 2 moves")
    expect(tab.find("#garden")).to_be_in_viewport(ratio=1)
    is_sound(tab)

    tab.take(wrong(puzzle))
    expect(tab.find("#spoken")).to_contain_text("Not that one")
    rating = tab.find("#puzzle-rating:has(.down)").text_content()
    tab.link("Try again").click()
    tab.take(right(puzzle))
    expect(tab.headline).to_have_text("Right! 1 move to go")
    tab.take(right(puzzle, 1))
    expect(tab.headline).to_have_text("Solved")
    expect(tab.find("#puzzle-rating")).to_have_text(rating)
    is_sound(tab)

    tab.link("To the start").click()
    expect(tab.tokens).to_have_count(len(puzzle.start.moves))
    expect(tab.find("#spoken")).to_contain_text("The solution")
    tab.page.keyboard.press("ArrowRight")
    expect(tab.tokens).to_have_count(len(puzzle.start.moves) + 1)
    assert tab.loads == 1
    tab.link("Next puzzle").click()
    tab.button("Give up and see the solution").click()
    expect(tab.headline).to_have_text("The solution")
