"""What a match's page says when one of the ladder's limits holds its points back."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.ladder import early_losses, elo
from games.matches.models import Match, Seat, Status


def on_early_losses(match: Match) -> str:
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
            "The result between %(loser)s and %(winner)s moves no rating: %(loser)s gave up before "
            "their fourth turn, and had already done so against them %(times)d times in a week."
        )
    return " ".join(
        sentence % {"loser": loser, "winner": winner, "times": early_losses.COUNTED}
        for loser in match.people
        for winner in match.people
        if (loser.player_id, winner.player_id) in uncounted
    )


def on_unrated_seats(match: Match, viewer: Seat | None) -> str:
    """Said until everyone has moved, and again with the result."""
    unrated = [seat for seat in match.seats if seat.unrated]
    if not (unrated and match.rated) or match.status == Status.ABORTED:
        return ""
    if viewer in unrated:
        return _("You did not play, so your rating does not change.")
    if match.is_playing and match.under_way:
        return ""
    names = get_text_list([str(seat) for seat in unrated], _("and"))
    return _("No rating points are won or lost against %s.") % names


def on_bots(seat: Seat, change: int | None) -> str:
    """For a change that the seat was given, or stands to gain."""
    bots_count = seat.provisional and any(s.player.is_bot for s in seat.match.rated_seats)
    if not bots_count or change != max(0, elo.BOTS_LIFT_TO - seat.rating):
        return ""
    return _("Bots lift nobody above %d. To climb further, play people.") % elo.BOTS_LIFT_TO
