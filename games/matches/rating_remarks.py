"""What a match's page says when a rating does not move as a player might expect."""

from django.utils.translation import gettext as _

from games.ladder import early_losses, elo
from games.ladder.services import Stakes
from games.matches import headlines
from games.matches.models import Ending, Match, Seat, Status


def why_no_change(match: Match, viewer: Seat | None, stakes: Stakes | None) -> str:
    """Why no rating moves, or one moves less. `stakes` are the viewer's, while they are shown."""
    if match.annulled_at:
        return _("A moderator annulled this match, and any rating points were returned.")
    if any(seat.left_by == Ending.CALLED_OFF for seat in match.rated_seats):
        return _("A player was suspended, so this match changes no rating.")
    if match.ending == Ending.NO_SHOW and match.status == Status.FINISHED:
        return _("It counts in the competition, but changes no rating.")
    if remark := _on_unrated_seats(match, viewer):
        return f"{remark} {_on_early_losses(match)}".strip()
    if viewer and stakes:
        return _on_bots(viewer, stakes.win)
    if match.is_playing or not match.rated:
        return ""
    if match.status == Status.ABORTED:
        return _("An aborted match changes no rating.")
    if remark := _on_early_losses(match):
        return remark
    if viewer and (remark := _on_bots(viewer, viewer.rating_change)):
        return remark
    if not viewer or viewer.rating_change:
        return ""
    if viewer.rating_change is None:
        return _("No rating change: bots count only while your rating is provisional.")
    return _("No rating change: this result was so expected that it is worth less than a point.")


def _on_early_losses(match: Match) -> str:
    if match.is_playing or not any(seat.left_by for seat in match.seats):
        return ""
    if not (uncounted := early_losses.uncounted(match.pk)):
        return ""
    if len(match.seats) == 2:
        sentence = _(
            "No rating change: %(loser)s gave up before their fourth move, and had already done "
            "so against %(winner)s %(times)d times in a week."
        )
    else:
        sentence = _(
            "The result between %(loser)s and %(winner)s changes no rating: %(loser)s gave up "
            "before their fourth turn, and had already done so against them %(times)d times in a "
            "week."
        )
    return " ".join(
        sentence % {"loser": loser, "winner": winner, "times": early_losses.COUNTED}
        for loser in match.people
        for winner in match.people
        if (loser.player_id, winner.player_id) in uncounted
    )


def _on_unrated_seats(match: Match, viewer: Seat | None) -> str:
    """Said until everyone has moved, and again with the result."""
    unrated = [seat for seat in match.seats if seat.unrated]
    if not (unrated and match.rated) or match.status == Status.ABORTED:
        return ""
    if viewer in unrated:
        return _("You did not play, so your rating does not change.")
    if match.is_playing and match.under_way:
        return ""
    return _("No rating points are won or lost against %s.") % headlines.names(unrated)


def _on_bots(seat: Seat, change: int | None) -> str:
    """For a change that the seat was given, or stands to gain."""
    bots_count = seat.provisional and any(s.player.is_bot for s in seat.match.rated_seats)
    if not bots_count or change != max(0, elo.BOTS_LIFT_TO - seat.rating):
        return ""
    sentence = _("Beating bots cannot take your rating above %d. To go higher, play people.")
    return sentence % elo.BOTS_LIFT_TO
