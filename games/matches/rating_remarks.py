"""What a match's page says when one of the ladder's limits holds its points back."""

from django.utils.translation import gettext as _

from games.ladder import early_losses, elo
from games.matches.models import Match, Seat


def on_early_losses(match: Match) -> str:
    """For a match that is over."""
    if not any(seat.left_by for seat in match.seats):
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
            "The result between %(loser)s and %(winner)s moves no rating: %(loser)s gave up before "
            "their fourth turn, and had already done so against them %(times)d times in a week."
        )
    return " ".join(
        sentence % {"loser": loser, "winner": winner, "times": early_losses.COUNTED}
        for loser in match.people
        for winner in match.people
        if (loser.player_id, winner.player_id) in uncounted
    )


def on_bots(seat: Seat, change: int | None) -> str:
    """For a change that the seat was given, or stands to gain."""
    bots_count = seat.provisional and any(other.player.is_bot for other in seat.opponents)
    if not bots_count or change != max(0, elo.BOTS_LIFT_TO - seat.rating):
        return ""
    return _("Bots lift nobody above %d. To climb further, play people.") % elo.BOTS_LIFT_TO
