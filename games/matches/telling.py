"""The notices of a correspondence match. In a live one, the players are at the board."""

from django.utils.translation import gettext_noop

from accounts import notices
from accounts.models import Notice
from accounts.notices import Kind
from games.matches.models import Ending, Match, Result, Seat, Vacation

ENDINGS: dict[str, str] = {
    Result.WIN: gettext_noop("You won your match against %(name)s"),
    Result.DRAW: gettext_noop("You drew your match against %(name)s"),
    Result.LOSS: gettext_noop("You lost your match against %(name)s"),
    "": gettext_noop("Your match against %(name)s was aborted"),
}
CALLED_OFF = gettext_noop("Your match against %(name)s was called off after a suspension")


def turn_passed(match: Match) -> None:
    if match.terms.is_live:
        return
    notices.withdraw(match.get_absolute_url(), Kind.YOUR_TURN, Kind.TIME_WARNING)
    if match.mover:
        _tell(match.mover, Kind.YOUR_TURN, gettext_noop("Your turn against %(name)s"))
    else:
        for seat in match.people:
            called_off = match.ending == Ending.CALLED_OFF
            _tell(seat, Kind.MATCH_OVER, CALLED_OFF if called_off else ENDINGS[seat.result])


def deadline_moved(match: Match) -> None:
    if not match.terms.is_live:
        Notice.objects.filter(path=match.get_absolute_url()).update(deadline=match.deadline)


def time_warning(match: Match) -> None:
    if match.mover:
        sentence = gettext_noop("Your time is running out against %(name)s")
        _tell(match.mover, Kind.TIME_WARNING, sentence)


def clock_restarted(match: Match) -> None:
    if match.mover:
        sentence = gettext_noop("Your clock is running again against %(name)s, with little left")
        _tell(match.mover, Kind.TIME_WARNING, sentence)


def vacation_ends(vacation: Vacation, waiting: Match) -> None:
    sentence = gettext_noop("Your vacation ends within a day, and your clocks will run again")
    notices.tell(vacation.player, Kind.TIME_WARNING, sentence, path=waiting.get_absolute_url())


def _tell(seat: Seat, kind: Kind, template: str) -> None:
    match, about = seat.match, seat.opponents[0].player
    path = match.get_absolute_url()
    notices.tell(seat.player, kind, template, path=path, about=about, deadline=match.deadline)
