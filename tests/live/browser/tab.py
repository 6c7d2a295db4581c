"""A browser tab, as a player would describe it."""

import json
import re

from playwright.sync_api import expect

from tests import factories
from tests.live.visitor import Socket, session_of
from tests.servers import eventually

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}

# The shown clock less the true one, in ms, taken as a second ticks over.
CLOCK_ERROR = """deadline => new Promise((resolve) => {
  const clock = document.querySelector(".clock.running");
  new MutationObserver(() => {
    const [minutes, seconds] = clock.textContent.split(":").map(Number);
    const trueNow = performance.timeOrigin + performance.now();
    resolve((minutes * 60 + seconds + 1) * 1000 - (deadline - trueNow));
  }).observe(clock, { childList: true });
  setTimeout(() => resolve(Infinity), 2000);
})"""


class Tab:
    def __init__(self, page):
        self.page, self.find = page, page.locator
        self.headline = self.find("#table > .prompt h2")
        self.prompt = self.find("#table > .prompt p")
        self.tokens = self.find("#garden .token")
        self.refusal, self.warning = self.find("#refusal"), self.find("#offline")
        self.pongs = self.loads = 0
        page.on("load", self._loaded)
        page.on("websocket", lambda socket: socket.on("framereceived", self._received))

    def _loaded(self, _page):
        self.loads += 1

    def _received(self, text):
        self.pongs += json.loads(text)["type"] == "pong"

    def go(self, place):
        """To an address, or to anything that has one."""
        self.pongs = 0
        self.page.goto(place if isinstance(place, str) else place.get_absolute_url())
        return self

    def until(self, condition):
        """Like `eventually`, for a condition that the browser's events must be let in to meet."""
        return eventually(lambda: self.page.wait_for_timeout(0) or condition())

    def connected(self):
        self.until(lambda: self.pongs)
        return self

    def has_been_heard(self):
        """Wait until the server has dealt with all that the page has sent."""
        self.pongs = 0
        self.page.evaluate("dispatchEvent(new Event('online'))")  # on which it pings
        self.connected()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def sign_up(self, name):
        self.page.fill("[name=username]", name)
        self.page.fill("[name=password1]", factories.PASSWORD)
        self.page.fill("[name=password2]", factories.PASSWORD)
        self.page.click("main form .primary")
        expect(self.button(f"Menu for {name}")).to_be_visible()

    @property
    def match_id(self):
        self.page.wait_for_url(re.compile(r"/matches/\d+/$"))
        return int(self.page.url.split("/")[-2])

    def take(self, cell):
        self.find(f".my-turn #{cell}.legal").click()

    def shows(self, moves):
        """The board comes to have tokens on these cells alone, and the server's record of them."""
        expect(self.find(".moves:not(.games) a")).to_have_text(moves.split())
        expect(self.tokens).to_have_count(len(moves.split()))
        assert set(self.tokens.evaluate_all("all => all.map((t) => t.id)")) == set(moves.split())

    def shows_true_clock(self, match):
        def error():
            deadline = factories.fresh(match).deadline.timestamp() * 1000
            return self.page.evaluate(CLOCK_ERROR, deadline)

        eventually(lambda: abs(error()) < 500)


def pair(moves="", **options):
    """Two new players, and a match between them that the first opens."""
    opener, answerer = factories.person(), factories.person()
    return opener, answerer, factories.match(opener, answerer, moves, **options)


def moves_of(match):
    return " ".join(match.moves.order_by("number").values_list("text", flat=True))


def act_elsewhere(site, match, player, **fields):
    """Act through the server, so that it tells the open pages."""
    with Socket(site.url, match.get_absolute_url(), session_of(player)) as socket:
        version = socket.frame().version
        socket.send("act", version=version, **fields)
        # Someone else's change may be shown first, which is no sign that a move has been played.
        socket.frame(lambda frame: "move" not in fields or frame.version != version)


def play_out(*tabs):
    """Take the first legal tile, in whichever tab may, until the match is over."""
    turn_or_end = ".finished, .my-turn"
    while True:
        tab = eventually(lambda: next((t for t in tabs if t.find(turn_or_end).count()), None))
        if tab.find(".finished").count():
            return
        tab.find(".my-turn #garden .legal").first.click()
