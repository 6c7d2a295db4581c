"""The calendar, and the order of play within a month."""

import json
from functools import lru_cache
from typing import NamedTuple

from django.utils.dates import MONTHS as MONTH_NAMES
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext, pgettext_lazy

from games.boards.iki import text
from games.boards.iki.scene import NO_MOVE, Press, Scene, Thing, classes
from games.matches import replay
from games.matches.models import Match
from games.rules.iki import calendar, moves, storage
from games.rules.iki.board import SHOP_AT, square_after
from games.rules.iki.calendar import CLOSINGS, FIRES, MONTHS, NEW_YEAR
from games.rules.iki.deck import Shop
from games.rules.iki.state import FLEX, Asked

# Django's own have three letters in any language, which in French cannot tell June from July.
SHORT_MONTHS = (
    pgettext_lazy("short month", "Jan"),
    pgettext_lazy("short month", "Feb"),
    pgettext_lazy("short month", "Mar"),
    pgettext_lazy("short month", "Apr"),
    pgettext_lazy("short month", "May"),
    pgettext_lazy("short month", "Jun"),
    pgettext_lazy("short month", "Jul"),
    pgettext_lazy("short month", "Aug"),
    pgettext_lazy("short month", "Sep"),
    pgettext_lazy("short month", "Oct"),
    pgettext_lazy("short month", "Nov"),
    pgettext_lazy("short month", "Dec"),
)


class Month(NamedTuple):
    number: str
    label: str
    icon: str
    marks: str
    now: bool


class Year(NamedTuple):
    today: int

    @property
    def name(self) -> str:
        return month_title(self.today)

    @property
    def short_name(self) -> str:
        return short_month_name(self.today)

    @property
    def icon(self) -> str:
        return f"season-{season_key(self.today)}"

    @property
    def months(self) -> list[Month]:
        return [_month(month, self.today) for month in MONTHS]

    @property
    def ahead(self) -> list[tuple[str, str]]:
        """An icon and a sentence for the next closing and fire, the sooner first."""
        ahead = []
        if closing := calendar.next_closing(self.today):
            ahead.append(("iki-closing", _("Payday after %s") % month_name(closing)))
        if fire := calendar.next_fire(self.today):
            words = {"strength": FIRES[fire], "month": month_name(fire)}
            line = "iki-fire", _("Fire, strength %(strength)d, after %(month)s") % words
            ahead.insert(0 if closing and fire < closing else 1, line)
        return ahead


class Slot(NamedTuple):
    key: str
    press: Press
    seat: int | None = None  # who has claimed it
    holder: str = ""
    leads_to: Shop | None = None  # where it would take the viewer, without sandals

    @property
    def steps(self) -> str:
        return "1–4" if self.key == FLEX else self.key

    @property
    def caption(self) -> str:
        return (
            _("no hiring")
            if self.key == FLEX
            else npgettext("of a walk", "step", "steps", int(self.key))
        )

    @property
    def thing(self) -> Thing:
        label = slot_name(self.key)
        if self.seat is not None:
            label = _("%(slot)s, chosen by %(name)s") % {"slot": label, "name": self.holder}
        elif self.leads_to:
            shop = text.the_shop(self.leads_to)
            label = _("%(slot)s, to %(shop)s") % {"slot": label, "shop": shop}
        return Thing(f"way-{self.key}", label, self.press, readable=False)


class FirePower(NamedTuple):
    seat: int
    name: str
    power: int

    @property
    def label(self) -> str:
        return _("%(name)s, firefighting %(power)d") % {"name": self.name, "power": self.power}


class Order(NamedTuple):
    """Who plays when."""

    slots: tuple[Slot, ...]
    fire_order: tuple[FirePower, ...]


class MonthLink(NamedTuple):
    month: int
    step: int  # at which it began
    is_shown: bool

    @property
    def name(self) -> str:
        return short_month_name(self.month)


def month_name(month: int) -> str:
    """As it is written inside a sentence, where some languages give it no capital."""
    return _("New Year") if month == NEW_YEAR else str(MONTH_NAMES[month])


def month_title(month: int) -> str:
    return capfirst(month_name(month))


def in_month(month: int) -> str:
    return (
        _("at New Year") if month == NEW_YEAR else _("in %(month)s") % {"month": month_name(month)}
    )


def short_month_name(month: int) -> str:
    return month_name(month) if month == NEW_YEAR else str(SHORT_MONTHS[month - 1])


def slot_name(slot: str) -> str:
    if slot == FLEX:
        return _("1–4 steps")
    return ngettext("%d step", "%d steps", int(slot)) % int(slot)


def season_key(month: int) -> str:
    return "new-year" if month == NEW_YEAR else calendar.season_of(month).value


def _month(month: int, today: int) -> Month:
    label, icon = month_title(month), ""
    if month in CLOSINGS:
        label, icon = _("%s, then payday") % label, "iki-closing"
    elif month in FIRES:
        words = {"month": label, "strength": FIRES[month]}
        label, icon = _("%(month)s, then a fire of strength %(strength)d") % words, "iki-fire"
    elif month == NEW_YEAR:
        label, icon = _("New Year, then final scoring"), "iki-iki"
    marks = f"{season_key(month)} {classes(past=month < today)}"
    return Month(str(month), label, icon, marks, month == today)


def slots(scene: Scene) -> tuple[Slot, ...]:
    state, is_asked, found = scene.state, scene.asks(Asked.WAY), []
    holders = {player.slot: seat for seat, player in enumerate(state.players)}
    for key in state.slots:
        press = scene.press(f"way {key}") if is_asked else NO_MOVE
        if (seat := holders.get(key)) is not None:
            found.append(Slot(key, press, seat, scene.names[seat]))
        elif is_asked and key != FLEX:
            shop = SHOP_AT[square_after(state.mover.square, int(key))]
            found.append(Slot(key, press, leads_to=shop))
        else:
            found.append(Slot(key, press))
    return tuple(found)


def fire_order(scene: Scene) -> tuple[FirePower, ...]:
    players, order = scene.state.players, scene.state.fire_order
    return tuple(FirePower(seat, scene.names[seat], players[seat].goods.fire) for seat in order)


def month_links(match: Match, shown: int) -> tuple[MonthLink, ...]:
    """Each month so far. This replays the match, unless it has just been replayed."""
    began = _beginnings(json.dumps(match.setup), tuple(replay.standing_moves(match, match.steps)))
    return tuple(MonthLink(month, step, month == shown) for month, step in began.items())


@lru_cache(maxsize=32)
def _beginnings(setup: str, played: tuple[tuple[int, str], ...]) -> dict[int, int]:
    state, began = storage.load(json.loads(setup)), {1: 0}
    for step, move in played:
        state = moves.play(state, move)
        began.setdefault(state.month, step)
    return began
