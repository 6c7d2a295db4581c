"""What to say beside the question: what has just happened, and what a player has missed."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.iki.caching import cache_per_language
from games.boards.iki.deck_words import name_of
from games.boards.iki.lines import Entry, houses_of
from games.boards.iki.log import Log
from games.boards.iki.scene import Names
from games.boards.iki.story import Story
from games.boards.iki.year import in_month
from games.rules.iki.deck import Building, Card, Deck
from games.rules.iki.events import Kind

OF_A_CLOSING = {Kind.SALARY, Kind.NAGAYA, Kind.FEED, Kind.STARVE}


class Latest(NamedTuple):
    """What the last player to act did, and what came of it."""

    entries: tuple[Entry, ...]
    names: Names
    deck: Deck
    picked: tuple[str, Card | Building] | None  # who holds which card, which is not yet an event
    is_unconfirmed: bool

    @classmethod
    def of(cls, log: Log) -> "Latest":
        state = log.state
        picked = (log.names[state.seat], state.hand) if state.hand else None
        entries = tuple(log.entries(_start_of_latest(log)))
        return cls(entries, log.names, state.deck, picked, log.is_unconfirmed)

    @property
    def houses(self) -> list[str]:
        return sorted({house for entry in self.entries for house in houses_of(entry.event)})

    def words(self, story: Story | None = None) -> str:
        """A closing is only mentioned, unless its `story` is given to sum it up."""
        return _words(self, story)


@cache_per_language(64)
def _words(latest: Latest, story: Story | None) -> str:
    told, is_closing = [], False
    for entry in latest.entries:
        kind = entry.event.kind
        # A closing that stopped for a hungry player's choice goes on with the next one's feeding.
        if story and not is_closing and kind in (Kind.CLOSING, Kind.FEED):
            told.append(story.summary)
            is_closing = True
        elif not (is_closing and kind in OF_A_CLOSING):
            told += [line.words for line in entry.lines(latest.names, latest.deck)]
            is_closing = is_closing or kind is Kind.CLOSING
    if latest.picked:
        name, card = latest.picked
        told.append(_("%(name)s picked the %(card)s.") % {"name": name, "card": name_of(card)})
    words = " ".join(told)
    return _("Not confirmed yet: %s") % words if latest.is_unconfirmed and words else words


def _start_of_latest(log: Log) -> int:
    if log.state.can_undo:
        return log.first_choice
    played = (end for end in reversed(log.ends) if end not in log.forced_ends)
    if (end := next(played, None)) is None:
        return len(log.events)
    if log.events[end].kind is Kind.WAY or log.entries(end + 1):
        return end
    return log.start_of_turn(log.turn_at(end))


def missed(log: Log, seat: int, news_from: int) -> str:
    """What a player must know of the news, even if they do not read the log."""
    told = [
        line.words
        for index, departures in log.departures.items()
        for departure in departures
        for line in departure.lines(log.names, log.state.deck)
        if index >= news_from
    ]
    for index in log.ends[log.turn_at(news_from) :]:
        event = log.events[index]
        if event.seat == seat and (why := _why_played_for(log, seat, index)):
            told.append(why % {"when": in_month(event.month)})
    return " ".join(dict.fromkeys(told))


def _why_played_for(log: Log, seat: int, end: int) -> str:
    if end not in log.forced_ends:
        is_missed = log.attendance.is_stand_in(seat, end)
        return _("You missed a deadline %(when)s, so a bot played for you.") if is_missed else ""
    if log.events[end - 1].kind is Kind.DRAFT:
        return _("Only one first card and one house were left, so they were chosen for you.")
    return _("Your turn %(when)s had no choices, so it was played for you.")
