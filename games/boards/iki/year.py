"""The calendar, and the order of play within a month."""

from typing import NamedTuple

from django.utils.dates import MONTHS as MONTH_NAMES
from django.utils.dates import MONTHS_3
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.scene import Scene, Thing, classes
from games.matches.models import Match
from games.rules.iki import calendar
from games.rules.iki.board import SHOP_AT, square_after
from games.rules.iki.calendar import CLOSINGS, FIRES, MONTHS, NEW_YEAR
from games.rules.iki.deck import Shop
from games.rules.iki.state import FLEX, Asked


class Month(NamedTuple):
    number: str
    label: str
    icon: str
    marks: str
    now: bool


class Year(NamedTuple):
    name: str
    icon: str
    months: list[Month]
    ahead: list[tuple[str, str]]  # an icon and a sentence for the next closing and fire


class Slot(NamedTuple):
    thing: Thing
    steps: str
    caption: str
    seat: int | None
    leads_to: Shop | None = None  # where it would take the viewer, without sandals


def month_name(month: int) -> str:
    return _("New Year") if month == NEW_YEAR else str(MONTH_NAMES[month])


def slot_name(slot: str) -> str:
    if slot == FLEX:
        return _("1–4 steps")
    return ngettext("%d step", "%d steps", int(slot)) % int(slot)


def year(today: int) -> Year:
    ahead = []
    if closing := calendar.next_closing(today):
        ahead.append(("iki-closing", _("Closing after %s") % month_name(closing)))
    if fire := calendar.next_fire(today):
        words = {"strength": FIRES[fire], "month": month_name(fire)}
        ahead.append(("iki-fire", _("Fire of %(strength)d after %(month)s") % words))
    months = [_month(month, today) for month in MONTHS]
    return Year(month_name(today), f"season-{_season(today)}", months, ahead)


def _season(month: int) -> str:
    return "new-year" if month == NEW_YEAR else calendar.season_of(month).value


def _month(month: int, today: int) -> Month:
    label, icon = month_name(month), ""
    if month in CLOSINGS:
        label, icon = _("%s, then a closing") % label, "iki-closing"
    elif month in FIRES:
        words = {"month": label, "strength": FIRES[month]}
        label, icon = _("%(month)s, then a fire of strength %(strength)d") % words, "iki-fire"
    elif month == NEW_YEAR:
        label, icon = _("New Year, then final scoring"), "iki-iki"
    marks = f"{_season(month)} {classes(past=month < today)}"
    return Month(str(month), label, icon, marks, month == today)


def slots(scene: Scene) -> list[Slot]:
    state, found = scene.state, []
    holders = {player.slot: seat for seat, player in enumerate(state.players)}
    for slot in state.slots:
        seat, label = holders.get(slot), slot_name(slot)
        if seat is not None:
            label = _("%(slot)s, claimed by %(name)s") % {"slot": label, "name": scene.names[seat]}
        shop = None
        if scene.asks(Asked.WAY) and seat is None and slot != FLEX:
            shop = SHOP_AT[square_after(state.mover.square, int(slot))]
            label = _("%(slot)s, to the %(shop)s") % {"slot": label, "shop": text.shop_name(shop)}
        move = f"way {slot}" if scene.asks(Asked.WAY) else ""
        marks = classes(now=seat is not None and seat == state.to_move)
        thing = scene.thing(f"way-{slot}", label, move, marks, readable=False)
        if slot == FLEX:
            found.append(Slot(thing, "1–4", _("no hiring"), seat))
        else:
            found.append(Slot(thing, slot, ngettext("step", "steps", int(slot)), seat, shop))
    return found


def fire_order(scene: Scene) -> list[tuple[int, int, str]]:
    """Each seat with its fire power and both in words."""
    powers = [(seat, scene.state.players[seat].goods.fire) for seat in scene.state.fire_order]
    label = _("%(name)s, fire power %(power)d")
    return [(s, power, label % {"name": scene.names[s], "power": power}) for s, power in powers]


def month_steps(match: Match) -> list[tuple[int, str, int]]:
    """Each month so far, its short name, and the step at which it began. This replays the match."""
    game = match.terms.rules
    state, began = game.load(match.setup), {1: 0}
    for step, move in match.moves.filter(number__lte=match.steps).values_list("number", "text"):
        state = game.play(state, move)
        began.setdefault(state.month, step)
    return [
        (month, month_name(month) if month == NEW_YEAR else str(capfirst(MONTHS_3[month])), step)
        for month, step in began.items()
    ]
