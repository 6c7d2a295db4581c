"""Whether results, rating rows and ratings agree."""

from collections.abc import Iterator

from games.ladder import elo
from games.ladder.models import Rating
from games.matches.models import Match, Status


def faults_in_rows(match: Match) -> Iterator[str]:
    rated = match.rated and match.status == Status.FINISHED
    due = []
    uncounted = [{e.loser_id, e.winner_id} for e in match.early_losses.all() if not e.counts]
    for seat in match.seats:
        counted = {s for s in seat.opponents if {seat.player_id, s.player_id} not in uncounted}
        counted = set() if seat.unrated else counted & set(match.rated_seats)
        if seat.rating_change is None:
            # With only bots to count against, an established player is not rated.
            if rated and seat in match.people and counted & set(match.people):
                yield f"seat {seat.number} was not rated"
        elif not rated or seat.player.is_bot or not counted:
            yield f"seat {seat.number} has a rating change that it should not"
        else:
            due.append((seat.player_id, match.terms.ladder.slug, False, seat.rating_change))
    if match.annulled_at:
        due += [(player, ladder, True, -change) for player, ladder, _, change in due]
    stored = [
        (row.rating.player_id, row.rating.ladder, row.annuls, row.change)
        for row in match.rating_changes.all()
    ]
    if sorted(stored) != sorted(due):
        yield f"its rating rows (player, ladder, annuls, change) are {stored} and should be {due}"


def faults(rating: Rating, total: int, counted: int, met: int) -> Iterator[str]:
    if rating.points != elo.START + total:
        yield f"it is {rating.points}, and its rows come to {elo.START + total}"
    if rating.matches != counted:
        yield f"it counts {rating.matches} matches, and its rows {counted}"
    if rating.opponents != met:
        yield f"it counts {rating.opponents} opponents, and its rivalries {met}"
