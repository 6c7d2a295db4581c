"""Whether results, rating rows and ratings agree."""

from collections.abc import Iterator

from games.ladder import elo
from games.ladder.models import Rating
from games.matches.models import Match, Status


def faults_in_rows(match: Match) -> Iterator[str]:
    rated = match.rated and match.status == Status.FINISHED
    due = []
    for seat in match.seats:
        if seat.rating_change is None:
            # Alone among bots, an established player is not rated.
            if rated and seat in match.people and len(match.people) > 1:
                yield f"seat {seat.number} was not rated"
        elif not rated or seat.player.is_bot:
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


def faults(rating: Rating, total: int, counted: int) -> Iterator[str]:
    if rating.points != elo.START + total:
        yield f"it is {rating.points}, and its rows come to {elo.START + total}"
    if rating.matches != counted:
        yield f"it counts {rating.matches} matches, and its rows {counted}"
