"""What a finished match's page says when one of the ladder's limits has held its points back."""

from django.utils.translation import gettext as _

from games.ladder import early_losses, elo
from games.matches.models import Match, Seat


def on_limits(match: Match, viewer: Seat | None) -> str:
    return _on_early_losses(match) or (_on_bots(viewer) if viewer else "")


def _on_early_losses(match: Match) -> str:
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


def _on_bots(seat: Seat) -> str:
    change, has_bots = seat.rating_change, any(other.player.is_bot for other in seat.opponents)
    if change is None or not (has_bots and seat.provisional):
        return ""
    if change != max(0, elo.BOTS_LIFT_TO - seat.rating):
        return ""
    return _("Bots lift nobody above %d. To climb further, play people.") % elo.BOTS_LIFT_TO
