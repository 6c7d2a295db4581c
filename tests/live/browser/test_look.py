import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.lobby import pairing
from games.lobby import services as lobby
from games.lobby.presets import PRESETS
from games.matches import chat
from tests import factories
from tests.games.competitions import hosting
from tests.live.browser.tab import PHONE, act_elsewhere, pair

NOTE_MOTION = """
  window.motions = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) { motions++; return animate.apply(this, how); };
  for (const type of ["animationstart", "transitionrun"]) addEventListener(type, () => motions++);
"""


def long_named():
    """With the widest name that there can be."""
    player = factories.person()
    player.username = str(player.pk).rjust(20, "W")
    player.save()
    return player


def steer(tab, cell):
    """Arrow keys from the focused plot to this one."""
    while (at := tab.find("#garden :focus").get_attribute("id")) != cell:
        if at[0] != cell[0]:
            tab.page.keyboard.press("ArrowRight" if at[0] < cell[0] else "ArrowLeft")
        else:
            here, there = (tab.find(f"#{each}").bounding_box()["y"] for each in (at, cell))
            tab.page.keyboard.press("ArrowDown" if here < there else "ArrowUp")


def tab_to(tab, selector):
    for _ in range(40):
        tab.page.keyboard.press("Tab")
        if tab.find(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_a_whole_match_is_played_by_keyboard_and_spoken(site, visit):
    opener, answerer, match = pair()
    tab = visit(opener, match)
    spoken = tab.find("#spoken[aria-live]")
    tab_to(tab, ".plot")
    for own, reply in ("c4", "b3"), ("c3", "d1"), ("c1", "a3"), ("c2", None):
        steer(tab, own)
        tab.page.keyboard.press("Enter")
        expect(spoken).to_contain_text(f"at {own}.")
        if reply:
            act_elsewhere(site, match, answerer, move=reply)
            expect(spoken).to_contain_text(f"at {reply}. Your turn")
        expect(tab.find(f"#{own}")).to_be_focused()
    expect(spoken).to_contain_text(f"You win {opener} made a line of four.")


def test_the_focus_goes_to_the_board_when_its_button_is_gone(visit):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, match)
    tab_to(tab, "#offer-draw")
    tab.page.keyboard.press("Enter")
    expect(tab.find("#spoken")).to_contain_text("Draw offered")
    expect(tab.find("#garden :focus")).to_have_count(1)


@pytest.mark.parametrize("format", ["single", "sets", "pair"])
def test_a_phone_shows_the_board_both_clocks_and_the_tile_to_match(site, visit, format):
    opener, answerer = long_named(), long_named()
    match = factories.match(opener, answerer, "c4 b3", format=format)
    act_elsewhere(site, match, answerer, action="offer_draw")
    for viewer in opener, answerer, None:
        tab = visit(viewer, match, **PHONE)
        for part in "#garden", ".far .clock", ".near .clock", ".stack-top":
            box = tab.find(part).bounding_box()
            assert 0 <= box["x"] <= 360 - box["width"], part
            assert 0 <= box["y"] <= 640 - box["height"], part


@pytest.fixture(scope="module")
def every_page(browser):
    """The addresses of each kind of page, by who visits them, with something in every list."""
    player, rival, stranger = long_named(), long_named(), long_named()
    finished = factories.match(player, rival, factories.OPENER_LINE)
    factories.match(rival, player, factories.ANSWERER_BLOCK)
    chat.say(seat=finished.seats[1], text="w" * chat.MAX_LINE)
    slow, between_games = factories.terms(factories.SLOW), factories.OPENER_LINE
    places = [
        finished,
        factories.match(player, rival, "c4 b3", clock=factories.TimeControl(seconds=3600)),
        factories.match(player, rival, between_games, clock=factories.SLOW, format="sets"),
        lobby.challenge(challenger=player, terms=slow, opponents=[None]),
        lobby.challenge(challenger=stranger, terms=factories.terms(), opponents=[player]),
        pairing.join(player=player, preset=PRESETS["okiya-daily"]),
        rival,
        factories.bot(),
    ]
    invitation = lobby.challenge(challenger=rival, terms=slow, opponents=[None], listed=True)
    own = "/ /play/ /lobby/ /ladder/ /accounts/ /accounts/password/change/ /accounts/logout/"
    own += " /notices/ /accounts/two-factor/ /accounts/devices/ /accounts/delete/"
    own += f" /report/{rival}/ /play/?game=iki /rules/iki/ /rules/iki/cards/ /learn/"
    own += " /competitions/ /competitions/new/ /competitions/winners/"
    places.append(hosting.organise("arena", [player, rival], name="W" * 60))
    places.append(hosting.started("league", [player, rival, stranger], name="W" * 60))
    own += f" {pairing.join(player=rival, preset=PRESETS['iki-daily']).invitation_path}"
    pairing.join(player=player, preset=PRESETS["iki-fast"])  # which each of their pages shows
    public = "/ /rules/ /accounts/login/ /accounts/signup/ /accounts/password/reset/ /nowhere/"
    return {
        player: own.split() + [place.get_absolute_url() for place in places],
        None: [*public.split(), invitation.get_absolute_url()],
    }


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.slow
def test_every_page_is_accessible_and_none_scrolls_sideways(visit, every_page, theme):
    axe, faults = Axe(), []
    for viewer, paths in every_page.items():
        tab = visit(viewer, color_scheme=theme, reduced_motion="reduce")
        for path in paths:
            tab.page.set_viewport_size(PHONE["viewport"])
            assert tab.page.goto(path).ok or path == "/nowhere/", path
            if (width := tab.page.evaluate("document.documentElement.scrollWidth")) > 360:
                faults.append(f"{path} is {width} px wide")
            if theme == "light":  # one theme at each size
                tab.page.set_viewport_size({"width": 1280, "height": 800})
            faults += [
                f"{path} {violation['id']}: {node['html']} {node['failureSummary']}"
                for violation in axe.run(tab.page).response["violations"]
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
    assert not faults, "\n".join(faults)


def test_the_match_page_loads_under_150_kb(visit):
    opener, _, match = pair("c4 b3")
    tab = visit(opener, match).connected()
    sizes = tab.page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 150_000


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_runs_no_animation(visit, motion, moves):
    player = factories.person()
    tab = visit(player, reduced_motion=motion)
    tab.page.add_init_script(NOTE_MOTION)
    tab.go(factories.match(player, factories.bot())).take("c4")
    expect(tab.find(".my-turn #garden .token")).to_have_count(2)
    assert bool(tab.page.evaluate("motions")) == moves


def test_the_theme_follows_the_system_until_it_is_chosen(visit):
    tab = visit(None, "/", color_scheme="dark")
    expect(tab.find("html")).to_have_attribute("data-theme", "dark")
    tab.button("Menu").click()
    tab.page.get_by_label("Dark theme").uncheck()
    expect(tab.find("html")).to_have_attribute("data-theme", "light")
    tab.go("/rules/")
    expect(tab.find("html")).to_have_attribute("data-theme", "light")
    expect(tab.page.get_by_label("Dark theme")).not_to_be_checked()
