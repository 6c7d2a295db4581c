"""The top bot's advice in words. A deed is an infinitive, so that it suits any player or tense."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.deck_words import name_of
from games.boards.iki.year import slot_name
from games.rules.iki import advice
from games.rules.iki.advice import Advice, Step
from games.rules.iki.board import SHOP_AT
from games.rules.iki.bots import BANTO
from games.rules.iki.deck import Deck
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import NOTHING
from games.rules.iki.motives import Motive, Why
from games.rules.iki.state import State


class Contrast(NamedTuple):
    played: str  # deeds
    advised: str  # a sentence


def hint(state: State, given: Advice) -> str:
    """One sentence. It stops before the walk if a hire comes first, as its motive does."""
    steps = list(advice.steps(state, given.moves))
    if state.asked in advice.HIRING:
        steps = [step for step in steps if step.before.asked in advice.HIRING]
    words = {
        "deeds": _aimed(_listed(_deeds(steps)), given),
        "reason": _reason(given.motive, state.deck),
    }
    return _("The strongest bot would %(deeds)s, because %(reason)s.") % words


def contrast(state: State, played: Sequence[str], given: Advice) -> Contrast:
    """Two turns, without the deeds that they share."""
    own, bots = (_deeds(advice.steps(state, moves)) for moves in (played, given.moves))
    only_own = [deed for deed in own if deed not in bots]
    only_bots = [deed for deed in bots if deed not in own]
    if only_own and not only_bots:
        wording = _("%(bot)s would leave that out, because %(reason)s.")
    elif own and only_bots and not only_own:
        wording = _("%(bot)s would also %(deeds)s, because %(reason)s.")
    else:
        wording = _("%(bot)s would instead %(deeds)s, because %(reason)s.")
    words = {
        "bot": BANTO.name,
        "deeds": _aimed(_listed(only_bots or bots), given),
        "reason": _comparison(given.motive, state.deck),
    }
    return Contrast(_listed(only_own or own), wording % words)


def _aimed(deeds: str, given: Advice) -> str:
    if not given.square:
        return deeds
    return _("%(deeds)s and head for %(shop)s") % {"deeds": deeds, "shop": _shop(given.square)}


def _shop(square: int) -> str:
    return text.the_shop(SHOP_AT[square])


def _deeds(steps: Iterable[Step]) -> list[str]:
    return [_deed(step) for step in steps if len(step.after.log) > len(step.before.log)]


def _listed(deeds: Sequence[str]) -> str:
    return str(get_text_list([*deeds], _("and"))) or _("end the turn here")


def _deed(step: Step) -> str:
    """A step's first event is what the player did. The rest is what came of it."""
    deck = step.before.deck
    event, *rest = step.after.log[len(step.before.log) :]
    named = deck.wares if event.kind is Kind.SHOP else deck.faces
    words = {
        "card": event.card and name_of(named[event.card]),
        "house": event.house and text.house_name(event.house),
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
            words["other"] = name_of(deck.faces[rest[0].card])
    return _wording(event) % words


def _walk(event: Event, *, crosses_bridge: bool) -> str:
    if not event.number:
        return _("go to %(shop)s")
    if event.paid != NOTHING:
        if crosses_bridge:
            return _("spend %(paid)s to walk over the bridge to %(shop)s")
        return _("spend %(paid)s to walk to %(shop)s")
    if crosses_bridge:
        return _("walk over the bridge to %(shop)s")
    return _("walk to %(shop)s")


def _wording(event: Event) -> str:
    pays, takes = event.paid != NOTHING, event.took != NOTHING
    match event.kind:
        case Kind.SHOP if event.card.endswith("-dear"):  # a season's two fish have one name
            return _("buy the expensive %(card)s")
        case Kind.SHOP if event.card.endswith("-cheap"):
            return _("buy the cheap %(card)s")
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
        Kind.HIRE: _("hire the %(card)s for %(house)s"),
        Kind.VISIT: _("use the %(card)s"),
        Kind.GROW: _("level up the %(card)s"),
        Kind.RETIRE: _("retire the %(card)s"),
        Kind.SWAP: _("swap the %(card)s with the %(other)s"),
        Kind.BUILD: _("build the %(card)s in %(house)s"),
        Kind.STARVE: _("give up the %(card)s"),
    }[event.kind]


def _comparison(motive: Motive, deck: Deck) -> str:
    """A review says what is at stake, so its reason gives no second count of points."""
    match motive.why:
        case Why.POINTS:
            return _("that scores more from %s") % _source(motive, deck)
        case Why.NEIGHBOURS:
            return _("cards of the same type in a row would score more each season")
        case Why.SALARY:
            return _("salaries would be higher each season")
    return _reason(motive, deck)


def _source(motive: Motive, deck: Deck) -> str:
    if motive.card:
        return _("using the %s") % name_of(deck.cards[motive.card])
    left = _("goods left over")
    return {
        "fish": _("fish"),
        "tobacco": _("tobacco"),
        "buildings": _("buildings"),
        "koban": left,
        "lumber": left,
        "mon": left,
    }.get(motive.source, _("the shop and card used this turn"))


def _reason(motive: Motive, deck: Deck) -> str:
    why, number, card, goods, _line = motive
    if why is Why.RICE and not number:
        return _("then there is enough rice to feed every card when the season ends")
    wording = {
        Why.RICE: _("then fewer cards would go hungry when the season ends"),
        Why.SAFETY: _("then the next fire could do less damage"),
        Why.POINTS: ngettext(
            "that scores %(number)d more point, thanks to %(source)s",
            "that scores %(number)d more points, thanks to %(source)s",
            number,
        ),
        Why.TYPE: _("that adds a type of card, and having many types scores well at the end"),
        Why.NEIGHBOURS: ngettext(
            "cards of the same type in a row would score %(number)d more point each season",
            "cards of the same type in a row would score %(number)d more points each season",
            number,
        ),
        Why.SALARY: _("that raises salaries to %(goods)s each season"),
        Why.RETIREMENT: _("the %(card)s then retires, and needs no more rice"),
        Why.POWER: _("the %(card)s has a lasting power"),
        Why.FIRE_POWER: _("more firefighting stops fires and means choosing steps sooner"),
        Why.GOODS: _("that leaves %(goods)s more to spend"),
        Why.OUTLOOK: _("it judges that better overall, though no single reason stands out"),
        Why.MONEY_NEEDED: _("it needs the money later in this turn"),
        Why.NO_BARGAIN: _("no card that it could hire now is worth more to it than the money"),
        Why.NOTHING_MORE: _("nothing else here would help"),
        Why.LEAST_MISSED: _("that is the smallest loss"),
    }[why]
    name = card and name_of(deck.cards[card])
    return wording % {
        "number": number,
        "card": name,
        "goods": text.goods_text(goods),
        "source": _source(motive, deck),
    }
