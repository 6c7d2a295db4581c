"""What a match's page says about how it stands: who is awaited, who won, and how it ended."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.matches.models import Absence, Ending, Match, Result, Seat, Status

ENDINGS: dict[str, str] = {
    Ending.RESIGNATION: gettext_noop("%(name)s resigned."),
    Ending.TIME: gettext_noop("%(name)s ran out of time."),
    Ending.WALK_OUT: gettext_noop("%(name)s left the match."),
    Ending.FORFEIT: gettext_noop("%(name)s is no longer in the competition, and forfeited."),
    Ending.AGREEMENT: gettext_noop("The players agreed to a draw."),
    Ending.ABANDONED: gettext_noop("The players agreed to call it off."),
    Ending.ABORT: gettext_noop("%(name)s called it off before it began."),
    Ending.NO_SHOW: gettext_noop("%(name)s made no first move."),
    Ending.CALLED_OFF: gettext_noop("The site called it off."),
}


def headline(match: Match, viewer: Seat | None) -> str:
    """For a viewer whose turn it is not."""
    if mover := match.mover:
        if match.awaits_players and not match.is_set_aside:
            return _("Waiting to start")
        if match.is_bots_turn and not mover.player.is_bot:
            return _("A bot is playing for %s") % mover
        return (_("%s is thinking") if match.is_bots_turn else _("%s to move")) % mover
    if match.status == Status.ABORTED:
        return _("Match aborted")
    if match.annulled_at:
        return _("Match annulled")
    winners = [seat for seat in match.seats if seat.result == Result.WIN]
    if not winners:
        return _("A draw")
    if viewer in winners:
        return _("You win")
    return ngettext("%(names)s wins", "%(names)s win", len(winners)) % {"names": names(winners)}


def waiting(match: Match, viewer: Seat | None) -> str:
    """For whom the clocks wait. The viewer is at the board, even if that is not yet known."""
    if viewer and match.is_set_aside:
        return _("Your clock is stopped until you are back from your other match.")
    if viewer and viewer.absence == Absence.BUSY:
        if match.compulsory:
            return _("This match will not wait for your other one to end.")
        return _("The clocks start when your other match ends, or when you move here.")
    others = [seat for seat in match.absentees if seat != viewer]
    if busy := [seat for seat in others if seat.absence == Absence.BUSY]:
        return _("Waiting for %s to finish another match.") % names(busy)
    if others:
        return _("Waiting for %s to arrive.") % names(others)
    return _("The clocks start when everyone is at the board.")


def ending(match: Match) -> str:
    """How the match ended, unless the board itself shows it."""
    if match.is_playing:
        return ""
    if match.is_set_aside and match.status == Status.ABORTED:
        return _("It was stopped for another match. It counts against nobody.")
    if match.ending == Ending.NOT_BEGUN:
        if match.compulsory:
            return _("Nobody came to the board in time, so nobody scores.")
        return _("Not everyone came to the board in time. It counts against nobody.")
    if match.ending == Ending.ABORT and match.absentees:
        return _("It was called off before the clocks started. It counts against nobody.")
    if match.ending not in ENDINGS:
        return ""
    by = None if match.ended_by is None else match.seats[match.ended_by]
    return _(ENDINGS[match.ending]) % {"name": by}


def names(seats: list[Seat]) -> str:
    return str(get_text_list([str(seat) for seat in seats], _("and")))
