"""IKI's board in real browsers."""

from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.matches import services
from games.matches.models import Status
from games.matches.rendering import Display
from games.matches.terms import Terms, TimeControl
from tests import factories
from tests.games.matches.test_stand_ins import until
from tests.live.browser.tab import PHONE
from tests.servers import eventually

TERMS = Terms("iki", {}, TimeControl(seconds=1200, increment=20), True)
DESK = {"viewport": {"width": 1280, "height": 800}}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}


def start(*players):
    return services.start(terms=TERMS, players=players)


def asked(tab):
    return tab.find(".dock").get_attribute("data-question")


def point(tab, thing):
    """Press it, and wait for the board that results."""
    step = tab.find("#table").get_attribute("data-step")
    thing.click()
    tab.page.wait_for_selector(f"#table:not([data-step='{step}'])", state="attached")


def choose(tab, thing):
    """As a finger does, for which a card, shop or house first opens its panel."""
    if (reader := tab.find(f"#read-{thing.get_attribute('id')}")).count():
        reader.tap()
        thing = tab.find(":popover-open .choose")
    point(tab, thing)


def choose_by_keyboard(tab, thing):
    step = tab.find("#table").get_attribute("data-step")
    assert thing.evaluate("thing => thing.tabIndex") == 0
    thing.press("Enter")
    tab.page.wait_for_selector(f"#table:not([data-step='{step}'])", state="attached")


def serious_faults(tab):
    violations = Axe().run(tab.page).response["violations"]
    return [
        f"{violation['id']}: {node['html']} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.mark.slow
def test_two_people_and_a_bot_play_from_the_draft_to_the_score_sheet(visit):
    people = factories.person(), factories.person()
    match = start(*people, factories.bot("Kozo"))
    desk = visit(people[0], match, reduced_motion="reduce", **DESK)
    phone = visit(people[1], match, reduced_motion="reduce", color_scheme="dark", **PHONE)
    chance, stories, audited = Random(1), set(), set()

    def ready():
        return next((tab for tab in (desk, phone) if tab.find(".my-turn, .sheet").count()), None)

    while not (tab := eventually(ready)).find(".sheet").count():
        if (story := tab.find(".story:popover-open")).count():
            stories.add(story.locator("h2").inner_text().strip())
            tab.button("Close").click()
        if asked(tab).startswith("deal") and tab not in audited:
            audited.add(tab)
            assert not serious_faults(tab)
            assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            expect(tab.find("#end")).to_be_in_viewport()
        things = tab.find(".thing.can").all() or [tab.find("#end")]
        (choose if tab is phone else choose_by_keyboard)(tab, chance.choice(things))

    assert {"The March payday", "The May fire"} <= stories
    match = factories.fresh(match)
    assert match.status == Status.FINISHED
    totals = [str(seat.score) for seat in sorted(match.seats, key=lambda seat: seat.rank)]
    for tab in desk, phone:
        expect(tab.find(".sheet .total td")).to_have_text(totals)
    assert all(seat.rating_change is not None for seat in match.people)
    assert not serious_faults(phone)
    desk.link("Aug").click()
    expect(desk.find("#headline")).to_have_text("Replay: August")


def test_a_choice_is_made_by_keyboard_refused_with_a_reason_and_undone(visit):
    match = start(factories.person(), factories.person())
    tab = visit(match.waiting_for, match, **DESK).connected()
    press, headline = tab.page.keyboard.press, tab.find("#headline")
    tab.find(".lot .can").first.focus()
    press("ArrowRight")
    expect(tab.find(".lot .can").nth(1)).to_be_focused()
    press("Enter")
    expect(tab.find("#house-A1")).to_be_focused()
    press("ArrowRight")
    press("Enter")
    expect(tab.find(".reading:popover-open")).to_contain_text("an end house")
    press("Escape")
    press("ArrowLeft")
    press("Enter")
    expect(tab.find("#end")).to_be_focused()
    expect(tab.find("#spoken")).to_contain_text("not over until you confirm")

    tab.find("#house-A1").click()
    expect(tab.find(".reading:popover-open")).to_contain_text("Salary by level")
    press("Escape")
    point(tab, tab.button("Undo"))
    expect(tab.find(".house.vacant")).to_have_count(16)
    point(tab, tab.button("Undo"))
    expect(headline).to_have_text("Choose your first card")


SHOW_TWO_FRAMES_AT_ONCE = """async ([revision, html]) => {
  const script = document.querySelector("script[src$='/iki.js']").src;
  const { socket } = await import(script.replace("iki.js", "socket.js"));
  socket.emit({ type: "frame", revision, html });
  socket.emit({ type: "frame", revision: revision + 1, html });
}"""


def test_a_closing_is_told_even_if_the_next_frame_comes_at_once(visit):
    # To a spectator, because it is no news to a player who happens to move next.
    match = start(factories.person(), factories.person())
    tab = visit(None)
    tab.page.add_init_script("delete window.WebSocket")
    tab.page.route("**/poll/*", lambda route: route.abort())
    tab.go(match)
    match = until(match, lambda match: match.load().month == 4)
    frame = [match.revision, Display(match, None).render()]
    tab.page.evaluate(SHOW_TWO_FRAMES_AT_ONCE, frame)
    expect(tab.find(".story:popover-open h2")).to_have_text("The March payday")
