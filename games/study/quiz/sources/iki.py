"""IKI's rules. The engine works out each answer, with the deck that the site plays."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.iki import text
from games.boards.iki.deck_words import name_of
from games.boards.iki.year import month_name, slot_name
from games.rules.iki import board, calendar, closing, fire, scoring, year
from games.rules.iki.deck import Building, Card, Deck
from games.rules.iki.game import Iki
from games.rules.iki.goods import Goods
from games.rules.iki.state import Player, State, Tenant
from games.study.quiz.models import GENERATED, digest
from games.study.quiz.sources.base import Poser

Maker = Callable[[Random], Poser]


class IkiRules:
    slug, in_order = "iki", True

    def __init__(self) -> None:
        self._makers = {f"iki:{name}": maker for name, maker in _catalogue(Iki.deck)}

    @property
    def title(self) -> str:
        return str(GENERATED[self.slug])

    def keys(self) -> list[str]:
        return sorted(self._makers, key=digest)  # which mixes the kinds

    def pose(self, key: str) -> Poser | None:
        maker = self._makers.get(key)  # the host may have changed the deck
        return maker(Random(key)) if maker else None


def _catalogue(deck: Deck) -> Iterator[tuple[str, Maker]]:
    for month, weaker in product(calendar.FIRES, range(5)):
        yield (
            f"fire:{month}:{weaker}",
            partial(burning, deck, month, calendar.FIRES[month] - weaker),
        )
    for square, steps in product(board.SQUARES, (2, 4)):
        yield f"walk:{square}:{steps}", partial(walking, square, steps)
    for mon, koban, lumber in product((3, 9, 14), (1, 2, 3), (0, 2)):
        held = Goods(mon=mon, koban=koban, lumber=lumber, rice=2)
        yield f"savings:{mon}:{koban}:{lumber}", partial(saving, deck, held)
    for own, others in product((1, 2, 3), (0, 1, 2, 3)):
        if own + others <= 4:
            yield f"nagaya:{own}:{others}", partial(neighbouring, deck, own, others)
    for seasons in range(1, len(calendar.SEASONS) + 1):
        yield f"fish:{seasons}", partial(fishing, deck, seasons)
    for building in deck.buildings.values():
        yield f"building:{building.key}", partial(scoring_a_building, building)
    if len({card.ability for card in deck.cards.values()}) >= 4:  # a host's deck may be plain
        for card in deck.cards.values():
            yield f"visit:{card.key}", partial(visiting, deck, card)


def burning(deck: Deck, month: int, power: int, chance: Random) -> Poser:
    state = _table(deck, Player(Goods(fire=power)), owners=[0, 0, 0, 0])
    burnt = len(state.houses) - len(fire.burn(state, "A", calendar.FIRES[month]).houses)
    words = {
        "month": month_name(month),
        "power": text.amount_text("fire", power),
        "strength": calendar.FIRES[month],
    }
    question = _(
        "A fire of strength %(strength)d breaks out after %(month)s, in a row of houses where all "
        "four cards are yours. You have %(power)s and no retired cards. How many cards burn?"
    )
    why = _(
        "A fire loses 1 strength with each house. It goes out at the first card whose owner’s "
        "firefighting is at least its strength."
    )
    right, *wrong = (
        ngettext("%d card", "%d cards", count) % count
        for count in (burnt, *chance.sample([n for n in range(5) if n != burnt], 3))
    )
    return Poser(question % words, right, wrong, why)


def walking(square: int, steps: int, chance: Random) -> Poser:
    shops = {each: text.shop_name(shop) for each, shop in board.SHOP_AT.items()}
    passed = [shops[board.square_after(square, step)] for step in range(steps + 1)]
    question = _("You start from %(shop)s and walk %(steps)s. Where do you stop?")
    why = _("You always walk the same way round the street’s eight shops: %(route)s.") % {
        "route": " → ".join(passed)
    }
    wrong = chance.sample(
        [shop for shop in shops.values() if shop not in (passed[0], passed[-1])], 3
    )
    words = {"shop": text.the_shop(board.SHOP_AT[square]), "steps": slot_name(str(steps))}
    return Poser(question % words, passed[-1], wrong, why)


def saving(deck: Deck, held: Goods, chance: Random) -> Poser:
    question = _(
        "You end the year holding %(goods)s, and have no buildings. "
        "What do these goods add to your score?"
    )
    why = _(
        "Each koban scores %(koban)d, each lumber scores 1, and every %(mon)d mon score 1. "
        "Rice scores nothing."
    )
    return _how_much(
        question % {"goods": text.goods_text(held)},
        scoring.score_sheet(_table(deck, Player(held)), 0).total,
        why % {"koban": scoring.IKI_A_KOBAN, "mon": scoring.MON_AN_IKI},
        chance,
    )


def neighbouring(deck: Deck, own: int, others: int, chance: Random) -> Poser:
    state = _table(deck, Player(Goods()), owners=[0] * own + [1] * others)
    question = _(
        "It is payday. All the cards on the street are of the same type, and in the same row of "
        "houses. You own %(own)d of the %(all)d. What do you score for neighbours?"
    )
    why = _(
        "If a row has two or more cards of the same type, whoever owns them, each scores as many "
        "IKI as there are of them."
    )
    words = {"own": own, "all": own + others}
    return _how_much(question % words, closing.nagaya_bonus(state, 0), why, chance)


def fishing(deck: Deck, seasons: int, chance: Random) -> Poser:
    fish = tuple(deck.fish[season][0] for season in calendar.SEASONS[:seasons])
    question = _("You bought the cheap fish in %d of the four seasons. What do your fish score?")
    why = _("Having 1, 2, 3 or 4 fish scores %s. Only an expensive fish adds a bonus.")
    scale = get_text_list([str(points) for points in scoring.FISH_SET[1:]], _("or"))
    score = scoring.fish_score(Player(Goods(), fish=fish))
    return _how_much(question % seasons, score, why % scale, chance)


def scoring_a_building(building: Building, chance: Random) -> Poser:
    held = Goods(**{building.per or "mon": chance.randint(2, 6)})
    question = _(
        "You end the year with the %(building)s and %(goods)s. What does the building score?"
    )
    words = {"building": name_of(building), "goods": text.goods_text(held)}
    return _how_much(question % words, building.worth(held), text.building_text(building), chance)


def visiting(deck: Deck, card: Card, chance: Random) -> Poser:
    right = text.deal_text(card.ability)
    # In the deck's order, since the alphabet's would choose other answers in another language.
    offers = dict.fromkeys(text.deal_text(other.ability) for other in deck.cards.values())
    others = [offer for offer in offers if offer != right]
    question = _("What can you do when you use the %(card)s?") % {"card": name_of(card)}
    return Poser(question, right, chance.sample(others, 3), text.card_text(card, deck))


def _table(deck: Deck, player: Player, owners: list[int] | None = None) -> State:
    """Seat 0 is `player`. Nagaya A is filled from its edge with cards of one type."""
    state, card = year.set_up(deck, 3, 0, Random(0)), deck.starters[0]
    tenants = (Tenant(owner, card, card.level) for owner in owners or [])
    houses = dict(zip(board.NAGAYAS["A"], tenants, strict=False))
    return state.but(players=(player, *state.players[1:]), houses=houses)


def _how_much(question: str, iki: int, why: str, chance: Random) -> Poser:
    """Four amounts in even steps, of which the right one is as likely to be any."""
    step = 2 if iki > 8 else 1
    lowest = iki - step * chance.randint(0, min(3, iki))
    amounts = range(lowest, lowest + 4 * step, step)
    wrong = [text.amount_text("iki", amount) for amount in amounts if amount != iki]
    return Poser(question, text.amount_text("iki", iki), wrong, why)
