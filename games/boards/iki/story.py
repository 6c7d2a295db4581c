"""The latest fire or closing, told step by step."""

from collections.abc import Sequence
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.log import Log, sentence
from games.boards.iki.scene import Scene
from games.boards.iki.year import month_name
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked

FATES = {Kind.FIRE_BURNS: "burnt", Kind.FIRE_STOPS: "stopped", Kind.FIRE_SPARES: "stopped"}
Line = tuple[int | None, str]  # whom it concerns, and a sentence


class Beat(NamedTuple):
    title: str
    lines: list[Line]
    marks: str = ""
    strength: int | None = None


class Story(NamedTuple):
    id: str
    title: str
    icon: str
    beats: list[Beat]
    fresh: bool  # the viewer has not played since

    @property
    def summary(self) -> str:
        told = (words for beat in self.beats for _seat, words in beat.lines)
        return " ".join([f"{self.title}.", *told])


def story(scene: Scene, log: Log) -> Story | None:
    events = scene.state.log
    starts = (i for i, event in enumerate(events) if event.kind in (Kind.FIRE, Kind.CLOSING))
    if (start := max(starts, default=None)) is None:
        return None
    first, *rest = takewhile(lambda event: event.kind is not Kind.MONTH, events[start:])
    if log.news_from is None:
        just_now = scene.state.asked is Asked.WAY and scene.state.month == first.month + 1
        fresh = just_now and scene.display.at_present and scene.display.match.is_playing
    else:
        fresh = start >= log.news_from
    id, month = f"story-{first.month}", month_name(first.month)
    if first.kind is Kind.FIRE:
        return Story(id, _("The %s fire") % month, "iki-fire", _fire(scene, first, rest), fresh)
    return Story(id, _("The %s closing") % month, "iki-closing", _closing(scene, rest), fresh)


def _fire(scene: Scene, outbreak: Event, events: Sequence[Event]) -> list[Beat]:
    beats = [Beat(_("Nagaya %s") % outbreak.what, [(None, sentence(scene, outbreak))])]
    for event in events:
        lines = [(event.seat, sentence(scene, event))]
        beats.append(Beat(event.house, lines, FATES.get(event.kind, ""), event.number))
    return beats


def _closing(scene: Scene, events: Sequence[Event]) -> list[Beat]:
    pay = _takings(scene, events, Kind.SALARY, _("%(name)s drew %(goods)s."))
    bonus = _takings(scene, events, Kind.NAGAYA, _("%(name)s scored %(goods)s."))
    meals = [_meal(scene, event, events) for event in events if event.kind is Kind.FEED]
    meals = [meal for meal in meals if meal[1]]
    return [
        Beat(_("Payday"), pay or [(None, _("No card had a salary."))]),
        Beat(_("Nagaya bonus"), bonus or [(None, _("No two cards of a type shared a group."))]),
        Beat(_("Feeding"), meals or [(None, _("There was nobody to feed."))]),
    ]


def _meal(scene: Scene, feed: Event, events: Sequence[Event]) -> Line:
    told = sentence(scene, feed)
    if lost := [e.card for e in events if (e.kind, e.seat) == (Kind.STARVE, feed.seat)]:
        told += " " + _("Unfed, and gone: %s.") % ", ".join(map(scene.card_name, lost))
    return feed.seat, told


def _takings(scene: Scene, events: Sequence[Event], kind: Kind, wording: str) -> list[Line]:
    lines: list[Line] = []
    for seat, name in enumerate(scene.names):
        if took := [event.took for event in events if (event.kind, event.seat) == (kind, seat)]:
            goods = text.goods_text(reduce(Goods.plus, took))
            lines.append((seat, wording % {"name": name, "goods": goods}))
    return lines
