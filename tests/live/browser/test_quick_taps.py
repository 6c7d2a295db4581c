"""Taps that come while the server's answer to the one before is still on its way."""

from playwright.sync_api import expect

from games.study.puzzles.models import Puzzle
from games.study.quiz.models import Turn
from tests import factories
from tests.games.study.puzzles.moves import right, wrong

DEAL = "fedcba9876543210"  # no other test's match is played on it
BOARD = f"/learn/analysis/?position={DEAL}"


def tap(tab, network, *controls):
    with network.stalled():
        for control in controls:
            tab.find(control).click(force=True)


def test_laying_out_a_garden(visit, network):
    tab = visit(None, "/learn/analysis/garden/?tiles=01", through=network)
    for controls, tiles in [
        (["#undo", "#add-5"], "05"),
        (["#add-6", "#undo", "#add-7"], "057"),
        (["#undo", "#undo", "#add-7", "#add-7"], "07"),
        (["#clear", "#add-0", "#add-9", "#undo"], "0"),
    ]:
        tap(tab, network, *controls)
        expect(tab.page).to_have_url(f"{network.url}/learn/analysis/garden/?tiles={tiles}")
        expect(tab.find(".garden .tile")).to_have_count(len(tiles))


def test_the_analysis_board(visit, network):
    tab = visit(None, f"{BOARD}+a1+b1+b2", through=network)
    tap(tab, network, "#step-back", "#step-back", "#c1", "#toggle-values", "#step-back", "#d1")
    tab.shows("a1 d1")
    expect(tab.link("Show results")).to_be_visible()


def test_a_position_that_is_being_typed_outlasts_a_move(visit, network):
    tab = visit(None, BOARD, through=network)
    with network.stalled():
        tab.take("a1")
        tab.find("#pasted").press_sequentially("e4b9")
    tab.shows("a1")
    tab.page.keyboard.type("7c")
    expect(tab.find("#pasted")).to_have_value("e4b97c")


def test_the_lesson(visit, network):
    tab = visit(None, "/learn/lesson/?step=3", through=network)
    tap(tab, network, "#back", "#back")
    expect(tab.find(".about")).to_contain_text("Step 1 of")
    tap(tab, network, "#b2", "#a1")
    expect(tab.headline).to_have_text("Well done")


def test_a_puzzle(visit, network):
    puzzle = next(each for each in Puzzle.objects.filter(goal="win") if each.steps == 3)
    tab = visit(factories.person(), puzzle, through=network)
    # The second tile is tapped before the opponent's reply is seen, so it is not taken.
    tap(tab, network, f"#{right(puzzle)}", f"#{wrong(puzzle, 1)}", "#give-up")
    expect(tab.find(".record")).to_contain_text("You gave up")
    tap(tab, network, "#step-back", "#step-back")
    expect(tab.tokens).to_have_count(len(puzzle.start.moves) + 1)
    tab.link("Try again").click()
    expect(tab.headline).to_have_text("Win in 3 moves")
    tab.take(right(puzzle))  # the same fields as the first time, and yet no repeat
    expect(tab.headline).to_have_text("Right! 2 moves to go")


def test_the_quiz(visit, network):
    tab = visit(player := factories.person(), "/learn/quiz/", through=network)
    tab.page.get_by_role("button", name="History").click()
    tab.page.wait_for_url("**/rounds/*/")
    turn = Turn.objects.get(round__player=player)
    tap(tab, network, "text=Remove two", f".quiz-answer >> nth={turn.right}")
    expect(tab.find("#verdict")).to_contain_text("Right! You earn 10 points.")


def test_taps_that_fail_are_taken_back(visit):
    tab = visit(None, "/learn/analysis/garden/?tiles=01")
    tab.page.route("**/garden/?*", lambda route: route.abort(), times=1)
    tab.find("#add-5").click()
    expect(tab.find("#failure")).to_be_visible()
    tab.find("#add-6").click()
    tab.page.wait_for_url("**/?tiles=016")
