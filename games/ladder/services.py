from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils import timezone

from accounts.models import User
from games.ladder import early_losses, elo, rivalries
from games.ladder.ladders import Ladder
from games.ladder.models import Rating, RatingChange
from games.ladder.rivalries import Finisher
from games.rules.game import GAMES
from okiya_site.common import statements


@dataclass(frozen=True)
class Stakes:
    """A player's change for coming first, for a draw if the game has them, and for coming last."""

    win: int
    draw: int | None
    loss: int
    unless_given_up_early: bool = False  # two of the players have used up their week's allowance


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


def stakes_with_warning(ratings: Sequence[Rating], ladder: Ladder) -> Stakes | None:
    """As `stakes_at`, and whether giving up early would count. That takes a query."""
    own, *others = (rating.player_id for rating in ratings if not rating.is_fixed)
    at_stake = stakes_at(ratings, ladder)
    if at_stake and others and early_losses.next_would_not_count(own, others):
        return replace(at_stake, unless_given_up_early=True)
    return at_stake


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
    ratings, ids = _locked(players, ladder), [player.pk for player in players]
    uncounted = early_losses.judge(match_id)
    left_out = [(ids.index(loser), ids.index(winner)) for loser, winner in uncounted]
    finishers = list(map(Finisher, ratings, ranks, _changes(ratings, ranks, left_out)))
    return _apply(match_id, finishers, uncounted, annuls=False)


def annul(*, match_id: int, ladder: Ladder, players: Sequence[User], ranks: Sequence[int]) -> None:
    """Return a match's points by new rows, in the transaction that annuls it."""
    paid = dict(RatingChange.objects.filter(match=match_id).values_list("rating", "change"))
    uncounted = early_losses.uncounted(match_id)
    if paid or uncounted:
        ratings = _locked(players, ladder)
        finishers = list(map(Finisher, ratings, ranks, (paid.get(each.pk) for each in ratings)))
        _apply(match_id, finishers, uncounted, annuls=True)


def _locked(players: Sequence[User], ladder: Ladder) -> list[Rating]:
    people = sorted((player for player in players if not player.is_bot), key=lambda p: p.pk)
    # Locking in one order lets two matches between the same people end at the same moment.
    locked = Rating.objects.select_for_update()
    stored = {p: locked.get_or_create(player=p, ladder=ladder.slug)[0] for p in people}
    return [stored.get(player) or rating_of(player, ladder) for player in players]


def _changes(
    ratings: Sequence[Rating], ranks: Sequence[int], left_out: Collection[tuple[int, int]] = ()
) -> list[int | None]:
    entrants = [
        elo.Entrant(rating.points, rank, rating.provisional, rating.is_fixed)
        for rating, rank in zip(ratings, ranks, strict=True)
    ]
    return elo.changes(entrants, left_out)


def _apply(
    match_id: int,
    finishers: Sequence[Finisher],
    uncounted: Collection[early_losses.Pair],
    *,
    annuls: bool,
) -> list[RatingChange | None]:
    people = [each for each in finishers if not each.rating.is_fixed]
    rivalries.tally(people, uncounted, annuls=annuls)
    return [
        None if change is None else _move(rating, change, match_id, annuls=annuls)
        for rating, _rank, change in finishers
    ]


def _move(rating: Rating, change: int, match_id: int, *, annuls: bool) -> RatingChange:
    step = -1 if annuls else 1
    row = RatingChange(
        rating=rating, match_id=match_id, before=rating.points, change=step * change, annuls=annuls
    )
    statements.insert(row)
    rating.points += row.change
    rating.matches += step
    rating.provisional = rating.matches_to_establish > 0
    if not annuls:
        rating.played_at = timezone.now()
    statements.update(
        rating,
        ["points", "matches", "matches_against_people", "opponents", "provisional", "played_at"],
    )
    return row
