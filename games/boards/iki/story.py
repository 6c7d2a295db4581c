"""The latest fire or closing, told step by step."""

from functools import reduce
from typing import NamedTuple

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.deck_words import name_of
from games.boards.iki.lines import sentence
from games.boards.iki.log import Log
from games.boards.iki.pictures import picture_of
from games.boards.iki.scene import Names
from games.boards.iki.year import month_name
from games.rules.iki.deck import Deck
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked, State

OPENINGS = {Kind.FIRE, Kind.CLOSING}
FATES = {Kind.FIRE_BURNS: "burnt", Kind.FIRE_STOPS: "stopped", Kind.FIRE_SPARES: "stopped"}
Line = tuple[int | None, str]  # whom it concerns, and a sentence


class Beat(NamedTuple):
    title: str
    lines: list[Line]
    marks: str = ""
    strength: int | None = None
    house: str = ""  # that a fire has reached
    picture: str = ""  # of what burnt there


class Story(NamedTuple):
    start: int  # where it stands in the log
    opening: Event
    events: tuple[Event, ...]  # that followed it
    names: Names
    deck: Deck
    fresh: bool = False  # it is news to the viewer

    def is_news(self, state: State, news_from: int | None) -> bool:
        """Whether a player has not played since it happened or, for a spectator, nobody has."""
        if news_from is None:
            return state.asked is Asked.WAY and state.month == self.opening.month + 1
        return self.start >= news_from

    @property
    def id(self) -> str:
        return f"story-{self.opening.month}"

    @property
    def is_fire(self) -> bool:
        return self.opening.kind is Kind.FIRE

    @property
    def title(self) -> str:
        title = _("The %s fire") if self.is_fire else _("The %s payday")
        return title % month_name(self.opening.month)

    @property
    def icon(self) -> str:
        return "iki-fire" if self.is_fire else "iki-closing"

    @property
    def beats(self) -> list[Beat]:
        return self._fire() if self.is_fire else self._closing()

    @property
    def summary(self) -> str:
        told = (words for beat in self.beats for _seat, words in beat.lines)
        return " ".join([_("%s.") % self.title, *told])

    def _fire(self) -> list[Beat]:
        beats = [Beat(_("It starts"), [(None, self._tell(self.opening))])]
        for event in self.events:
            title = capfirst(text.house_place(event.house))
            lines = [(event.seat, self._tell(event))]
            is_burnt = event.kind is Kind.FIRE_BURNS
            picture = picture_of(self.deck.faces[event.card]) if is_burnt else ""
            fate = FATES.get(event.kind, "")
            beats.append(Beat(title, lines, fate, event.number, event.house, picture))
        return beats

    def _closing(self) -> list[Beat]:
        pay = self._takings(Kind.SALARY, _("%(name)s earned %(goods)s."))
        bonus = self._takings(Kind.NAGAYA, _("%(name)s scored %(goods)s."))
        meals = [self._meal(e) for e in self.events if e.kind is Kind.FEED]
        return [
            Beat(_("Salaries"), pay or [(None, _("No card had a salary."))]),
            Beat(_("Neighbours"), bonus or [(None, _("No row had two cards of the same type."))]),
            Beat(_("Feeding"), meals or [(None, _("There was nobody to feed."))]),
        ]

    def _meal(self, feed: Event) -> Line:
        told = self._tell(feed)
        if lost := [name_of(self.deck.faces[e.card]) for e in self._of(Kind.STARVE, feed.seat)]:
            told += " " + _("Lost for lack of rice: %s.") % get_text_list([*lost], _("and"))
        return feed.seat, told

    def _takings(self, kind: Kind, wording: str) -> list[Line]:
        lines: list[Line] = []
        for seat, name in enumerate(self.names):
            if took := [event.took for event in self._of(kind, seat)]:
                goods = text.goods_text(reduce(Goods.plus, took))
                lines.append((seat, wording % {"name": name, "goods": goods}))
        return lines

    def _of(self, kind: Kind, seat: int | None) -> list[Event]:
        return [event for event in self.events if (event.kind, event.seat) == (kind, seat)]

    def _tell(self, event: Event) -> str:
        return sentence(event, self.names, self.deck)


def story(log: Log) -> Story | None:
    events = log.events
    starts = (i for i in reversed(range(len(events))) if events[i].kind in OPENINGS)
    if (start := next(starts, None)) is None:
        return None
    opening = events[start]
    stop = log.start_of_month(opening.month + 1)
    rest = log.entries(start + 1, min(stop, log.first_choice) if log.is_unconfirmed else stop)
    return Story(start, opening, tuple(entry.event for entry in rest), log.names, log.state.deck)
