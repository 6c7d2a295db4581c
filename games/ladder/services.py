from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils import timezone

from accounts.models import User
from games.ladder import elo
from games.ladder.ladders import Ladder
from games.ladder.models import Rating, RatingChange
from games.rules.game import GAMES
from okiya_site.common import statements


@dataclass(frozen=True)
class Stakes:
    """A player's change for coming first, for a draw if the game has them, and for coming last."""

    win: int
    draw: int | None
    loss: int


def rating_of(player: User, ladder: Ladder) -> Rating:
    """Unsaved for a bot, whose rating is fixed, and for someone with no rated match yet."""
    if player.is_bot and (bot := GAMES[ladder.game].bot_named(player.username)):
        fixed = Rating(player=player, ladder=ladder.slug, points=bot.rating, provisional=False)
        fixed.is_fixed = True
        return fixed
    stored = next((each for each in player.ratings.all() if each.ladder == ladder.slug), None)
    return stored or Rating(player=player, ladder=ladder.slug)


def mixes_programs_and_people(players: Iterable[User | None]) -> bool:
    """Such a match moves nobody's rating. The site's own bots are neither."""
    return len({player.is_program for player in players if player and not player.is_bot}) > 1


def stakes(player: User, opponents: Sequence[User], ladder: Ladder) -> Stakes | None:
    """At today's ratings. None if no result would count for this player."""
    if mixes_programs_and_people([player, *opponents]):
        return None
    return stakes_at([rating_of(each, ladder) for each in (player, *opponents)], ladder)


def stakes_at(ratings: Sequence[Rating], ladder: Ladder) -> Stakes | None:
    """For the first of these ratings, against the rest."""
    win, draw, loss = (
        _changes(ratings, [own, *[others] * (len(ratings) - 1)])[0]
        for own, others in ((1, 2), (1, 1), (2, 1))
    )
    if win is None or loss is None:
        return None
    return Stakes(win, draw if GAMES[ladder.game].has_draws else None, loss)


def rate(
    *, match_id: int, ladder: Ladder, players: Sequence[User], ranks: Sequence[int]
) -> list[RatingChange | None]:
    """Apply a result, in the transaction that ends its match. Returns each player's change."""
    people = sorted((player for player in players if not player.is_bot), key=lambda p: p.pk)
    # Locking in one order lets two matches between the same people end at the same moment.
    locked = Rating.objects.select_for_update()
    stored = {p: locked.get_or_create(player=p, ladder=ladder.slug)[0] for p in people}
    ratings = [stored.get(player) or rating_of(player, ladder) for player in players]
    return [
        None if change is None else _apply(rating, change, match_id, against_people=len(people) > 1)
        for rating, change in zip(ratings, _changes(ratings, ranks), strict=True)
    ]


def annul(*, match_id: int, against_people: bool) -> None:
    """Return a match's points by new rows, in the transaction that annuls it."""
    for row in RatingChange.objects.filter(match=match_id).order_by("rating__player"):
        rating = Rating.objects.select_for_update().get(pk=row.rating_id)
        _apply(rating, -row.change, match_id, against_people=against_people, annuls=True)


def _changes(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[int | None]:
    return elo.changes(
        [
            elo.Entrant(rating.points, rank, rating.provisional, rating.is_fixed)
            for rating, rank in zip(ratings, ranks, strict=True)
        ]
    )


def _apply(
    rating: Rating, change: int, match_id: int, *, against_people: bool, annuls: bool = False
) -> RatingChange:
    row = RatingChange(
        rating=rating, match_id=match_id, before=rating.points, change=change, annuls=annuls
    )
    statements.insert(row)
    counted = -1 if annuls else 1
    rating.points += change
    rating.matches += counted
    rating.matches_against_people += counted * against_people
    rating.provisional = rating.matches_to_establish > 0
    if not annuls:
        rating.played_at = timezone.now()
    statements.update(
        rating, ["points", "matches", "matches_against_people", "provisional", "played_at"]
    )
    return row
