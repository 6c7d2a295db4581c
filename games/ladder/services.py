from collections.abc import Sequence

from accounts.models import User
from games.ladder import elo
from games.ladder.ladders import Ladder
from games.ladder.models import Rating, RatingChange
from games.rules.registry import GAMES


def rating_of(player: User, ladder: Ladder) -> Rating:
    """Unsaved for a bot, whose rating is fixed, and for someone with no rated match yet."""
    if player.is_bot and (bot := GAMES[ladder.game].bot_named(player.username)):
        return Rating(player=player, ladder=ladder.slug, points=bot.rating, provisional=False)
    stored = Rating.objects.filter(player=player, ladder=ladder.slug).first()
    return stored or Rating(player=player, ladder=ladder.slug)


def rate(
    *, match_id: int, ladder: Ladder, players: Sequence[User], ranks: Sequence[int]
) -> list[RatingChange | None]:
    """Apply a result, in the transaction that ends its match. Returns each player's change."""
    people = sorted((player for player in players if not player.is_bot), key=lambda p: p.pk)
    # Locking in one order lets two matches between the same people end at the same moment.
    locked = Rating.objects.select_for_update()
    stored = {p: locked.get_or_create(player=p, ladder=ladder.slug)[0] for p in people}
    ratings = [stored.get(player) or rating_of(player, ladder) for player in players]
    entrants = [
        elo.Entrant(rating.points, rank, rating.provisional, player.is_bot)
        for player, rating, rank in zip(players, ratings, ranks, strict=True)
    ]
    return [
        None if change is None else _apply(rating, change, match_id, against_people=len(people) > 1)
        for rating, change in zip(ratings, elo.changes(entrants), strict=True)
    ]


def _apply(rating: Rating, change: int, match_id: int, *, against_people: bool) -> RatingChange:
    row = rating.changes.create(match_id=match_id, before=rating.points, change=change)
    rating.points += change
    rating.matches += 1
    rating.matches_against_people += against_people
    rating.provisional = rating.matches_to_establish > 0
    rating.save()
    return row
