"""The top bot's advice in words. A deed is an infinitive, so that it suits any player or tense."""

from collections.abc import Iterable, Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.year import slot_name
from games.rules.iki import advice
from games.rules.iki.advice import Advice, Step
from games.rules.iki.board import NAGAYAS, SHOP_AT, SQUARE_OF
from games.rules.iki.bots import BANTO
from games.rules.iki.deck import Deck
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import NOTHING
from games.rules.iki.motives import Motive, Why
from games.rules.iki.state import State


def hint(state: State, given: Advice) -> str:
    """One sentence. It stops before the walk if a hire comes first, as its motive does."""
    steps = list(advice.steps(state, given.moves))
    if state.asked in advice.HIRING:
        steps = [step for step in steps if step.before.asked in advice.HIRING]
    return _sentence(steps, given, state.deck)


def whole_turn(state: State, given: Advice) -> str:
    return _sentence(advice.steps(state, given.moves), given, state.deck)


def deeds(state: State, moves: Sequence[str]) -> str:
    return _listed(advice.steps(state, moves))


def house_name(house: str) -> str:
    """As `text.house_name`, for the middle of a sentence."""
    places = (
        _("the end house by the %s"),
        _("the second house by the %s"),
        _("the third house by the %s"),
        _("the corner house by the %s"),
    )
    return places[NAGAYAS[house[0]].index(house)] % _shop(SQUARE_OF[house])


def _sentence(steps: Iterable[Step], given: Advice, deck: Deck) -> str:
    words = {"bot": BANTO.name, "deeds": _listed(steps), "reason": _reason(given.motive, deck)}
    if not given.square:
        return _("%(bot)s would %(deeds)s, because %(reason)s.") % words
    words["shop"] = _shop(given.square)
    return _("%(bot)s would %(deeds)s and head for the %(shop)s, because %(reason)s.") % words


def _shop(square: int) -> str:
    return text.shop_name(SHOP_AT[square])


def _listed(steps: Iterable[Step]) -> str:
    done = [_deed(step) for step in steps if len(step.after.log) > len(step.before.log)]
    return str(get_text_list([*done], _("and"))) or _("end the turn here")


def _deed(step: Step) -> str:
    """A step's first event is what the player did. The rest is what came of it."""
    deck = step.before.deck
    event, *rest = step.after.log[len(step.before.log) :]
    named = deck.wares if event.kind is Kind.SHOP else deck.faces
    words = {
        "card": event.card and named[event.card].name,
        "house": event.house and house_name(event.house),
        "paid": text.goods_text(event.paid),
        "took": text.goods_text(event.took),
    }
    match event.kind:
        case Kind.WAY:
            return _("choose %s") % slot_name(event.what)
        case Kind.MOVE:
            return _walk(event, crosses_bridge=bool(rest)) % {
                **words,
                "shop": _shop(int(event.what)),
            }
        case Kind.SWAP:
            words["other"] = deck.faces[rest[0].card].name
    return _wording(event) % words


def _walk(event: Event, *, crosses_bridge: bool) -> str:
    if not event.number:
        return _("go to the %(shop)s")
    if event.paid != NOTHING:
        if crosses_bridge:
            return _("spend %(paid)s to walk over the bridge to the %(shop)s")
        return _("spend %(paid)s to walk to the %(shop)s")
    if crosses_bridge:
        return _("walk over the bridge to the %(shop)s")
    return _("walk to the %(shop)s")


def _wording(event: Event) -> str:
    pays, takes = event.paid != NOTHING, event.took != NOTHING
    match event.kind:
        case Kind.SHOP if event.card:
            return _("buy the %(card)s")
        case Kind.SHOP if takes:
            return _("pay %(paid)s for %(took)s") if pays else _("take %(took)s")
        case Kind.SHOP:
            return _("pay %(paid)s at the shop") if pays else _("use the shop")
        case Kind.VISIT if takes and pays:
            return _("pay the %(card)s %(paid)s for %(took)s")
        case Kind.VISIT if takes:
            return _("get %(took)s from the %(card)s")
    return {
        Kind.DRAFT: _("start with the %(card)s in %(house)s"),
        Kind.INCOME: _("take %(took)s as income"),
        Kind.HIRE: _("hire the %(card)s into %(house)s"),
        Kind.VISIT: _("use the %(card)s"),
        Kind.GROW: _("grow the %(card)s"),
        Kind.RETIRE: _("retire the %(card)s"),
        Kind.SWAP: _("swap the %(card)s with the %(other)s"),
        Kind.BUILD: _("build the %(card)s in %(house)s"),
        Kind.STARVE: _("let the %(card)s go unfed"),
    }[event.kind]


def _reason(motive: Motive, deck: Deck) -> str:
    why, number, card, goods = motive
    if why is Why.RICE and not number:
        return _("then there is enough rice to feed every card when the season ends")
    wording = {
        Why.RICE: _("then fewer cards would go hungry when the season ends"),
        Why.SAFETY: _("then less could burn in the next fire"),
        Why.POINTS: ngettext(
            "that scores %(number)d more point", "that scores %(number)d more points", number
        ),
        Why.TYPE: _("that adds a type of card, and having many types scores well at the end"),
        Why.NEIGHBOURS: ngettext(
            "cards of one type in a row would score %(number)d more point each season",
            "cards of one type in a row would score %(number)d more points each season",
            number,
        ),
        Why.SALARY: _("that raises salaries to %(goods)s each season"),
        Why.RETIREMENT: _("the %(card)s then retires, and needs no more rice"),
        Why.POWER: _("the %(card)s has a lasting power"),
        Why.FIRE_POWER: _("more fire power guards against fires and gives an earlier choice"),
        Why.GOODS: _("that leaves %(goods)s more to spend"),
        Why.OUTLOOK: _("it expects that to turn out best over the rest of the year"),
        Why.MONEY_NEEDED: _("it needs the money for a deal later in this turn"),
        Why.NO_BARGAIN: _("no card that it could hire now is worth more to it than the money"),
        Why.NOTHING_MORE: _("nothing else here would help"),
        Why.LEAST_MISSED: _("that is the smallest loss"),
    }[why]
    name = card and deck.cards[card].name
    return wording % {"number": number, "card": name, "goods": text.goods_text(goods)}
