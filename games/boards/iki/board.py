"""IKI's board, cut into the parts that its templates draw.

A part is a small immutable value that holds facts, and `{% fragment %}` renders each value once for
each language. The facts are gathered for every frame, so they must be cheap. The words are the
value's properties, which are read only when it is rendered. So a property may use nothing but its
value's own fields, and a field should hold nothing that the part does not show: the fewer there
are, the more viewers, clicks and matches share one rendering.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from games.boards.iki import market, news, year
from games.boards.iki.asking import Asking
from games.boards.iki.attendance import Attendance
from games.boards.iki.cues import Cues
from games.boards.iki.holdings import Holdings, Standing, holdings, outlook
from games.boards.iki.log import Log
from games.boards.iki.plans import Planning
from games.boards.iki.record import Record
from games.boards.iki.scene import Names, Scene
from games.boards.iki.sheet import sheet
from games.boards.iki.story import story
from games.boards.iki.street import ON_THE_STREET, street
from games.boards.iki.summary import summary
from games.matches.rendering import Display, Place
from games.rules.iki import fire
from games.rules.iki.state import Asked, State


class Common:
    """The parts that are the same for every viewer, or for all but the one who is being asked."""

    def __init__(self, state: State, names: Names, attendance: Attendance, stood: bool) -> None:
        scene = self.scene = Scene(state, names, fire.houses_at_risk(state))
        self.year = year.Year(state.month)
        self.order = year.Order(year.slots(scene), year.fire_order(scene))
        self.street = street(scene)
        self.buildings = market.buildings(scene)
        self.holdings = [holdings(scene, seat) for seat in range(len(names))]
        self.log = Log(state, names, attendance, stood)
        self.latest = news.Latest.of(self.log)
        self.story = story(self.log)
        self.cues = Cues.of(self.log)


@lru_cache(maxsize=32)
def _common(state: State, names: Names, attendance: Attendance, stood: bool) -> Common:
    """The state must be the one that the viewer sees, so that they get nothing hidden from it."""
    return Common(state, names, attendance, stood)


class Player(NamedTuple):
    place: Place
    standing: Standing
    holdings: Holdings


class Board:
    """The parts as one viewer gets them."""

    layout = "boards/iki/_board.html"

    def __init__(self, display: Display) -> None:
        state = display.state
        viewer = display.seat.number if display.seat else None
        names = tuple(str(seat) for seat in display.match.seats)
        common = _common(state, names, Attendance.of(display), state.turn < display.present.turn)
        scene = common.scene
        if display.my_turn and display.at_present:
            scene = scene._replace(asked=state.asked)

        # A replay has no popover that opens by itself, so there a closing is told in full.
        latest = common.latest.words(None if display.at_present else common.story)
        self.asking = Asking(scene, display, latest)
        self.replayed_houses = "" if display.at_present else " ".join(common.latest.houses)
        self.street = street(scene) if scene.asks(*ON_THE_STREET) else common.street
        self.year, self.order, self.cues = common.year, common.order, common.cues
        is_over = display.at_present and not display.match.is_playing
        is_choosing_ways = state.asked is Asked.WAY and not is_over
        slots = year.slots(scene) if scene.asks(Asked.WAY) else common.order.slots
        self.slots = slots if is_choosing_ways else ()
        self.summary = summary(common.log) if self.asking.unconfirmed else None
        buildings = market.buildings(scene) if scene.asks(Asked.BUILDING) else common.buildings
        self.market = market.Market(market.starters(scene), market.pool(scene, viewer), buildings)
        self.sheet = sheet(state, display.match, viewer) if state.asked is Asked.OVER else None
        leaders = _leaders(common, display.places)
        self.players = [_player(common, place, viewer, leaders) for place in display.places]
        self.standings = tuple(sorted(player.standing for player in self.players))
        self.me = self.players[-1] if display.seat else None

        is_current = display.at_present and display.match.is_playing
        self.planning = None
        log, news_from, self.missed = common.log, None, ""
        # Nothing is news to someone who is watching, or has stepped back.
        if viewer is not None and is_current and display.may_act:
            self.planning = None if display.terms.is_live else Planning(display)
            by_plan = self.planning.turns_confirmed if self.planning else 0
            news_from = log.end_of_last_turn(viewer, by_plan)
            if not self.asking.may_undo:
                self.missed = news.missed(log, viewer, news_from or 0)
        self.record = Record.of(log, news_from)
        self.story = common.story
        if self.story and is_current and self.story.is_news(state, news_from):
            self.story = self.story._replace(fresh=True)
        # Finding the months takes a replay, which is too dear for every frame of a running match.
        self.month_links = () if is_current else year.month_links(display.match, state.month)


def _leaders(common: Common, places: list[Place]) -> list[int]:
    """Who would win if the game ended now. Nobody leads while all are level."""
    stayers = [place.seat.number for place in places if not place.has_left]
    totals = {seat: common.holdings[seat].reckoning.score.total for seat in stayers}
    leaders = [seat for seat in stayers if totals[seat] == max(totals.values())]
    return leaders if len(leaders) < len(places) else []


def _player(common: Common, place: Place, viewer: int | None, leaders: list[int]) -> Player:
    seat, scene = place.seat.number, common.scene
    held = common.holdings[seat]
    if seat == viewer:
        held = held._replace(outlook=outlook(scene, seat))
    score, is_moving = held.reckoning.score.total, seat == scene.state.to_move
    standing = Standing(seat, scene.names[seat], score, seat in leaders, seat == viewer, is_moving)
    return Player(replace(place, score=score), standing, held)
