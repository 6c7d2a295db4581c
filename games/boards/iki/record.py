"""The log as a page lays it out: its latest months beside the board, or the whole year."""

from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from games.boards.iki.attendance import Attendance
from games.boards.iki.log import Log, Section
from games.matches.rendering import Display


class Record(NamedTuple):
    """This month and the last, and any news from before them."""

    earlier: list[Section]
    news: list[Section]
    news_turn: int  # the first turn that is news
    remarks: str

    @classmethod
    def of(cls, log: Log, news_from: int | None) -> Self:
        start = log.start_of_month(log.state.month - 1)
        if news_from is None:
            return cls(log.sections(start), [], 0, _remarks(log))
        earlier, news = log.sections(start, news_from), log.sections(news_from)
        return cls(earlier, news, log.turn_at(news_from), _remarks(log))


class WholeYear(NamedTuple):
    months: list[tuple[Section, int]]  # each with its first turn
    remarks: str

    @classmethod
    def of(cls, display: Display) -> Self:
        names = tuple(str(seat) for seat in display.match.seats)
        log = Log(display.state, names, Attendance.of(display), stood=False)
        months = [(each, log.turn_at(log.start_of_month(each.month))) for each in log.sections(0)]
        return cls(months, _remarks(log))


def _remarks(log: Log) -> str:
    """What an old match's lines cannot say."""
    told = [
        line.words
        for departure in log.attendance.undated_departures
        for line in departure.lines(log.names, log.state.deck)
    ]
    for seat in log.attendance.undated_misses:
        told.append(_("%s missed a deadline, and a bot played that turn.") % log.names[seat])
    if told:
        told.append(_("The log does not say when, so a bot’s moves may show a player’s name."))
    return " ".join(told)
