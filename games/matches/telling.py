"""The notices of a correspondence match. In a live one, the players are at the board."""

from django.utils.translation import gettext_noop

from accounts import notices
from accounts.models import Notice
from accounts.notices import Kind
from games.matches.models import Ending, Match, Result, Seat, Vacation

ABOUT_A_TURN = Kind.YOUR_TURN, Kind.TIME_WARNING
ENDINGS: dict[str, str] = {
    Result.WIN: gettext_noop("You won your match against %(name)s"),
    Result.DRAW: gettext_noop("You drew your match against %(name)s"),
    Result.LOSS: gettext_noop("You lost your match against %(name)s"),
    "": gettext_noop("Your match against %(name)s was aborted"),
}
MIDDLE_PLACES: dict[int | None, str] = {
    2: gettext_noop("You came second against %(name)s"),
    3: gettext_noop("You came third against %(name)s"),
}
CALLED_OFF = gettext_noop("Your match against %(name)s was called off after a suspension")


def turn_passed(match: Match) -> None:
    if match.terms.is_live:
        return
    notices.withdraw(match.get_absolute_url(), *ABOUT_A_TURN)
    if not match.mover:
        for seat in match.people:
            tell(seat, Kind.MATCH_OVER, _ending(seat))
    elif not match.bot_due_at:
        tell(match.mover, Kind.YOUR_TURN, gettext_noop("Your turn against %(name)s"))


def _ending(seat: Seat) -> str:
    if seat.match.ending == Ending.CALLED_OFF:
        return CALLED_OFF
    if seat.rank in MIDDLE_PLACES and seat.rank != len(seat.match.seats):
        return MIDDLE_PLACES[seat.rank]
    return ENDINGS[seat.result]


def missed_turn(seat: Seat, *, left: int) -> None:
    if left > 1:
        sentence = gettext_noop("You missed a deadline against %(name)s, so a bot played that turn")
    elif left == 1:
        sentence = gettext_noop(
            "A bot played your turn against %(name)s. Miss one more, and you lose your seat"
        )
    else:
        sentence = gettext_noop("You missed a third deadline against %(name)s, and lost your seat")
    tell(seat, Kind.MISSED_TURN, sentence)


def deadline_moved(match: Match) -> None:
    if not match.terms.is_live:
        told = Notice.objects.filter(path=match.get_absolute_url(), kind__in=ABOUT_A_TURN)
        told.update(deadline=match.deadline)


def unconfirmed(match: Match) -> None:
    """In place of the notice of this turn, which its player has seen and may think is done."""
    if match.mover:
        notices.withdraw(match.get_absolute_url(), Kind.YOUR_TURN)
        sentence = gettext_noop("You have not confirmed your turn against %(name)s")
        tell(match.mover, Kind.YOUR_TURN, sentence)


def time_warning(match: Match) -> None:
    if match.mover:
        sentence = gettext_noop("Your time is running out against %(name)s")
        if match.unconfirmed:
            sentence = gettext_noop("Confirm your turn against %(name)s: your time is running out")
        tell(match.mover, Kind.TIME_WARNING, sentence)


def clock_restarted(match: Match) -> None:
    if match.mover:
        sentence = gettext_noop("Your clock is running again against %(name)s, with little left")
        tell(match.mover, Kind.TIME_WARNING, sentence)


def vacation_ends(vacation: Vacation, waiting: Match) -> None:
    sentence = gettext_noop("Your vacation ends within a day, and your clocks will run again")
    notices.tell(vacation.player, Kind.TIME_WARNING, sentence, path=waiting.get_absolute_url())


def tell(seat: Seat, kind: Kind, template: str) -> None:
    """%(name)s stands for all of the seat's opponents, people first."""
    match, path = seat.match, seat.match.get_absolute_url()
    opponents = {other.player for other in seat.opponents}  # a bot may have several seats
    first, *rest = sorted(opponents, key=lambda each: (each.is_bot, each.pk))
    deadline = match.deadline if kind in ABOUT_A_TURN else None
    notices.tell(
        seat.player, kind, template, path=path, about=first, also_about=rest, deadline=deadline
    )
