"""IKI's board on small screens, in motion and in forced colours."""

from datetime import timedelta

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect

from games.matches.models import Match
from games.matches.rendering import Display
from games.rules.iki.events import Kind
from games.rules.iki.state import Asked
from tests import factories
from tests.games.boards.test_iki_board import IKI, Sitting
from tests.games.matches.test_stand_ins import table, until
from tests.live.browser.tab import PHONE
from tests.live.browser.test_iki import DESK, SIDEWAYS, serious_faults

SHOW = """async ([revision, html]) => {
  const script = document.querySelector("script[src$='/iki.js']").src;
  const { socket } = await import(script.replace("iki.js", "socket.js"));
  const drawnAt = () => document.getElementById("table").dataset.now;
  const before = drawnAt();
  socket.emit({ type: "frame", revision, html });
  while (drawnAt() === before) await new Promise(requestAnimationFrame);
  await new Promise((done) => setTimeout(done));
}"""

# Those that are off the screen, cut short, or under something else.
OUT_OF_SIGHT = """() => {
  document.querySelector(":popover-open")?.hidePopover();
  const needed = "#this-month, .standing, .pocket > *, #street, #headline, #help, .can, .summary";
  return [...document.querySelectorAll(needed)].filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const own = each.closest(".street, .lot, .pocket") ?? each;
    const isSeen = (y) => own.contains(document.elementFromPoint((left + right) / 2, y));
    const isCut = left < -1 || right > innerWidth + 1;
    return isCut || !isSeen(each.id === "street" ? top + 20 : top + 2) || !isSeen(bottom - 2);
  }).map((each) => each.id || each.getAttribute("class"));
}"""

# Words that are broken in two, cut off by an ellipsis, or outside the button that they belong to.
CLIPPED = """() => {
  const parts = document.querySelectorAll(".status, .scene, .dock, .market");
  return [...parts].flatMap((part) => {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
      const text = texts.currentNode, holder = text.parentElement;
      // A player's name may be of any length, and so is cut short on purpose.
      if (!holder.checkVisibility() || holder.closest(".unseen, .clipped, .flag, .wares")) continue;
      const own = holder.getBoundingClientRect();
      const box = getComputedStyle(holder).overflow === "hidden" ? own
        : (holder.closest("button") ?? part).getBoundingClientRect();
      for (const word of own.width > 1 ? text.data.matchAll(/\\p{L}+/gu) : []) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const [{ left, top, right, bottom }, ...rest] = range.getClientRects();
        const isBeside = left < box.left - 1 || right > box.right + 1;
        if (rest.length || isBeside || (top + bottom) / 2 > box.bottom) found.push(text.data);
      }
    }
    return [...new Set(found)];
  });
}"""


class Stage:
    """A page that is shown a match's frames directly, which is far quicker than playing them."""

    def __init__(self, tab, sitting, language="en-gb"):
        self.tab, self.sitting, self.language, self.revision = tab, sitting, language, 1000
        # The server must leave it alone, and would seat a bot for a player who seems absent.
        tomorrow = timezone.now() + timedelta(days=1)
        Match.objects.filter(pk=sitting.match.pk).update(awaits_players=False, deadline=tomorrow)
        tab.page.add_init_script("delete window.WebSocket")
        tab.page.route("**/poll/*", lambda route: route.fulfill(json=[]))
        tab.go(sitting.match)

    def show(self, seat):
        self.revision += 1
        with translation.override(self.language):
            html = Display(self.sitting.stored(), self.sitting.players[seat].pk).render()
        self.tab.page.evaluate(SHOW, [self.revision, html])
        return html


@pytest.mark.slow
@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize(
    ("seats", "clock", "language"), [(2, factories.SLOW, "en-gb"), (4, factories.LIVE, "fr")]
)
def test_all_that_a_decision_needs_is_on_one_screen(visit, screen, seats, clock, language):
    sitting, most, hidden = Sitting(seats, seed=seats, clock=clock), {}, {}
    tab = visit(sitting.players[0], reduced_motion="reduce", locale=language, **screen)
    stage = Stage(tab, sitting, language)
    while (state := sitting.state).asked is not Asked.OVER:
        # Each kind of question, whenever it has more choices than it has had yet.
        kind, choices = (state.asked, state.month // 4), len(IKI.legal_moves(state))
        if choices > most.get(kind, 0):
            most[kind] = choices
            stage.show(state.seat)
            if parts := tab.page.evaluate(OUT_OF_SIGHT) + tab.page.evaluate(CLIPPED):
                hidden[len(sitting.moves), state.asked] = parts
        sitting.play()
    assert not hidden
    assert len(most) > 20


def test_a_tap_reads_and_only_the_panels_button_chooses(visit):
    match = until(table(2), lambda match: match.load().asked is Asked.ACTION)
    tab = visit(match.waiting_for, match, **PHONE).connected()
    panel = tab.find(":popover-open")
    for thing, words in [
        ("#square-2", "Pay 3 mon to take 2 rice."),
        ("#bridge", "all your cards"),
        ("#house-B4", "The corner house by the Tobacco shop"),
        ("#this-month", "Each season ends with payday."),
        ("#read-goods", "Having a pipe doubles"),
        (".standing:not(.mine)", "If the game ended now"),
    ]:
        tab.find(thing).tap()
        expect(panel).to_contain_text(words)
        expect(panel).to_be_in_viewport(ratio=1)
        tab.page.keyboard.press("Escape")
    tab.find(".pool .read").first.tap()
    expect(panel).to_contain_text("When used")
    assert not serious_faults(tab)
    tab.has_been_heard()
    assert factories.fresh(match).version == match.version

    tab.button("Hire this card").tap()
    expect(tab.find("#headline")).to_contain_text("Place the")
    expect(panel).to_have_count(0)
    tab.page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
    expect(tab.find(".status")).to_be_in_viewport(ratio=1)


NOTE_MOTION = """
  const animate = Element.prototype.animate;
  window.moved = new Set();
  Element.prototype.animate = function (...given) {
    moved.add(this.matches(".fleeting") ? this.querySelector("use")?.href.baseVal : this.id);
    return animate.apply(this, given);
  };
"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_pawns_goods_and_fire_move_unless_motion_is_reduced(visit, motion):
    sitting = Sitting(2).until(lambda state: state.month == 5 and state.asked is Asked.ACTION)
    tab, seat = visit(sitting.players[0], reduced_motion=motion, **DESK), sitting.state.seat
    tab.page.add_init_script(NOTE_MOTION)
    stage = Stage(tab, sitting)
    stage.show(seat)
    tab.page.evaluate("moved.clear()")
    sitting.play("income")
    stage.show(seat)
    while not any(event.kind is Kind.FIRE for event in sitting.state.log):
        sitting.play()
        stage.show(seat)
    moved = set(tab.page.evaluate("[...moved]"))
    if motion == "reduce":
        assert not moved
    else:
        assert {"#iki-mon", f"pawn-{seat}", "#iki-fire"} <= moved
        expect(tab.find(".fleeting")).to_have_count(0)


def test_each_viewer_sees_flames_on_their_own_cards_alone(visit):
    sitting = Sitting(2).until(lambda state: state.asked is Asked.WAY)
    stage = Stage(visit(sitting.players[0], **DESK), sitting)
    sitting.state = sitting.state.but(month=5)
    for seat in 0, 1:
        stage.show(seat)
        expect(stage.tab.find(".flame:visible")).to_have_count(1)
        expect(stage.tab.find(f".owner-{seat} .flame")).to_be_visible()


def test_forced_colours_keep_the_lit_choices_the_month_and_the_levels(visit):
    sitting = Sitting(2).until(lambda state: state.asked is Asked.ACTION)
    stage = Stage(visit(sitting.players[0], forced_colors="active", **DESK), sitting)
    find = stage.tab.find
    stage.show(sitting.state.seat)
    for marked in "#offer-income", ".pool .can", ".year [aria-current]":
        expect(find(marked).first).to_have_css("outline-style", "solid")
    expect(find(".plans .thing").first).to_have_css("outline-style", "none")
    dots = find(".house .level-1").first.locator("i")
    fills = dots.evaluate_all("all => all.map((dot) => getComputedStyle(dot).backgroundColor)")
    assert fills[0] != fills[1] == fills[2]
    sitting.play("income")
    stage.show(sitting.state.seat)
    expect(find(".street .can").first).to_have_css("outline-style", "solid")


# The display as markup, without what scripts add to it or change as time passes.
MARKUP = """html => {
  const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
  return [...page.querySelectorAll("#table, #table *")].map((each) => {
    const names = each.getAttributeNames().filter((name) => !/^(style|tabindex)$/.test(name));
    const own = [...each.childNodes].map((node) => node.nodeValue);
    const words = each.matches("[role=timer], #playback") ? "" : own.join("|");
    return [each.nodeName, ...names.sort().map((name) => each.getAttribute(name)), words].join(" ");
  });
}"""


def test_a_frame_leaves_the_page_as_if_it_had_been_drawn_afresh(visit):
    sitting = Sitting(3, seed=5).until(lambda state: state.month == 3)
    stage = Stage(visit(sitting.players[0], reduced_motion="reduce", **DESK), sitting)
    page = stage.tab.page
    street = page.query_selector("#square-1 img")
    while sitting.state.month < 5:
        sitting.play()
        html = stage.show(0)
        assert page.evaluate(MARKUP) == page.evaluate(MARKUP, html)
    assert street.evaluate("picture => picture.isConnected")


def test_a_card_stays_open_while_rivals_move(visit):
    sitting = Sitting(2).until(lambda state: state.asked is Asked.WAY)
    stage, seat = Stage(visit(sitting.players[0], **PHONE), sitting), 1 - sitting.state.seat
    stage.show(seat)
    stage.tab.find(".pool .thing").first.tap()
    sitting.play()
    stage.show(seat)
    expect(stage.tab.find(":popover-open .iki-card")).to_be_visible()
