"""The parts of IKI's display, gathered for its templates."""

from games.boards.iki import market, year
from games.boards.iki.asking import Asking
from games.boards.iki.holdings import Holdings
from games.boards.iki.log import Log
from games.boards.iki.scene import Scene
from games.boards.iki.sheet import sheet
from games.boards.iki.story import story
from games.boards.iki.street import street
from games.matches.rendering import Display
from games.rules.iki.state import Asked


class Board:
    layout = "boards/iki/_board.html"

    def __init__(self, display: Display) -> None:
        scene = Scene(display)
        self.state, self.deck = scene.state, scene.state.deck
        self.log = Log(scene)
        self.asking = Asking(scene, self.log)
        self.year = year.year(self.state.month)
        self.slots, self.fire_order = year.slots(scene), year.fire_order(scene)
        self.street = street(scene)
        self.starters, self.pool = market.starters(scene), market.pool(scene)
        self.buildings = market.buildings(scene)
        self.holdings = [(place, Holdings(scene, place)) for place in display.places]
        self.mine = self.holdings[-1][1] if display.seat else None
        self.story = story(scene, self.log)
        self.sheet = sheet(scene) if self.state.asked is Asked.OVER else None
        # Finding the months takes a replay, which is too dear for every frame of a running match.
        is_current = display.at_present and display.match.is_playing
        self.month_steps = [] if is_current else year.month_steps(display.match)
