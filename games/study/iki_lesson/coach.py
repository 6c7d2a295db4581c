"""What the lesson says, with the amounts taken from the game as it went."""

import re
from functools import reduce

from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.boards.iki import text
from games.boards.iki.deck_words import name_of
from games.boards.templatetags.iki_cards import iki_icon
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import NOTHING, Goods
from games.rules.iki.scoring import score_sheet, standings
from games.rules.iki.state import State
from games.study.iki_lesson.progress import LEARNER, RIVAL, Progress

DEEDS = Kind.DRAFT, Kind.HIRE, Kind.MOVE, Kind.SHOP, Kind.VISIT
# A browser would break the line on either side of a symbol, even before a comma.
WITH_SYMBOL = re.compile(r"\S+ %\((\w+_icon|worker)\)s\S*")


def words(progress: Progress) -> SafeString:
    escaped = escape(_(progress.step.words))
    wording = WITH_SYMBOL.sub(r'<span class="with-symbol">\g<0></span>', escaped)
    return SafeString(wording % Facts(progress.state))


def objection(progress: Progress, move: str) -> str:
    """To a move that the rules allow, if the lesson has another in mind."""
    if move in progress.answers.values():
        return ""
    return _("In a match you could do that. For now, choose what is highlighted.")


class Facts:
    """What a step's words may name: a property, a good that the learner holds, or `GOOD_icon`."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events = [event for event in state.log if event.seat == LEARNER]

    def __getitem__(self, name: str) -> SafeString:
        if name.endswith("_icon"):
            return iki_icon(text.GOOD_ICONS[name.removesuffix("_icon")])
        if name in Goods._fields:
            return _amount(name, getattr(self.state.players[LEARNER].goods, name))
        return conditional_escape(getattr(self, name))

    @property
    def held(self) -> str:
        assert self.state.hand
        return name_of(self.state.hand)

    @property
    def hired(self) -> str:
        """The first card that the learner hired."""
        return name_of(self.state.deck.cards[self._of(Kind.HIRE)[0].card])

    @property
    def card(self) -> str:
        return name_of(self.state.deck.cards[self._latest.card])

    @property
    def paid(self) -> SafeString:
        return _goods(self._latest.paid)

    @property
    def took(self) -> SafeString:
        deed = self._latest
        return _goods(deed.took.plus(Goods(mon=deed.number if deed.kind is Kind.HIRE else 0)))

    @property
    def worker(self) -> SafeString:
        return iki_icon("iki-kobun")

    @property
    def income(self) -> SafeString:
        return _amount("mon", self.state.deck.income)

    @property
    def salaries(self) -> SafeString:
        return self._from_closing(Kind.SALARY)

    @property
    def neighbours(self) -> SafeString:
        return self._from_closing(Kind.NAGAYA)

    @property
    def eaten(self) -> SafeString:
        return _goods(self._of(Kind.FEED)[-1].paid)

    @property
    def result(self) -> str:
        own, other = (score_sheet(self.state, seat).total for seat in (LEARNER, RIVAL))
        if standings(self.state)[0] == LEARNER:
            return _("You won, by %(own)d to %(other)d.") % {"own": own, "other": other}
        return _("Kozo won this time, by %(other)d to %(own)d.") % {"own": own, "other": other}

    @property
    def _latest(self) -> Event:
        return self._of(*DEEDS)[-1]

    def _of(self, *kinds: Kind) -> list[Event]:
        return [event for event in self.events if event.kind in kinds]

    def _from_closing(self, kind: Kind) -> SafeString:
        month = max(event.month for event in self.state.log if event.kind is Kind.CLOSING)
        takings = (event.took for event in self._of(kind) if event.month == month)
        return _goods(reduce(Goods.plus, takings, NOTHING))


def _amount(good: str, count: int) -> SafeString:
    """In words and with its symbol, which is how the symbols are learnt."""
    return format_html(
        '<b class="amount">{} {}</b>',
        text.amount_text(good, count),
        iki_icon(text.GOOD_ICONS[good]),
    )


def _goods(goods: Goods) -> SafeString:
    amounts = [_amount(good, count) for good, count in goods.amounts().items()]
    return SafeString(get_text_list([*amounts], escape(_("and"))) or escape(_("nothing")))
