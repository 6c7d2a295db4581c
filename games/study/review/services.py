"""Reviewing a match that has ended. Every step is safe to lose, repeat or run twice at once."""

from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match, Status
from games.rules.okiya.game import Okiya
from games.rules.okiya.review import GameReview, Tally, review
from games.rules.okiya.series import Series
from games.study.review import accuracy
from games.study.review.models import TRIES, Performance, Review
from okiya_site.common import process_pool

PATIENCE = timedelta(minutes=2)  # with a worker that failed or died, before the next try


def due() -> QuerySet[Match]:
    """Newest first, since their players may be waiting. Those that are claimed stand aside."""
    claimed = {"review__claimed_until__gt": timezone.now()}
    return Match.objects.unreviewed().exclude(**claimed).order_by("-id")


def is_reviewable(match: Match) -> bool:
    return match.game == Okiya.slug and match.status == Status.FINISHED


def review_match(match_id: int) -> None:
    unreviewed = Match.objects.unreviewed().filter(pk=match_id)
    if not (match := unreviewed.first()):
        return
    if not is_reviewable(match):
        unreviewed.update(reviewed=True)
    elif _claim(match):
        series: Series = match.load()
        games = [process_pool.slow.run(review, duel.position) for duel in series.duels]
        _store(match, series, games)


def _claim(match: Match) -> bool:
    """Whether this worker is to try. A match that has failed every try is given up."""
    now = timezone.now()
    Review.objects.get_or_create(match=match, defaults={"claimed_until": now})
    free = Review.objects.filter(match=match, claimed_until__lte=now)
    if free.filter(tries__lt=TRIES).update(tries=F("tries") + 1, claimed_until=now + PATIENCE):
        return True
    if free.exists():
        Match.objects.filter(pk=match.pk).update(reviewed=True)
    return False


@transaction.atomic
def _store(match: Match, series: Series, games: list[GameReview]) -> None:
    # Under their locks, each player's standing is worked out from all their matches, and an
    # account that has just been deleted gains no rows.
    people = User.objects.filter(pk__in=[seat.player_id for seat in match.people]).order_by("pk")
    deleted = {each.pk for each in people.select_for_update(no_key=True) if each.deleted_at}
    if not Match.objects.unreviewed().filter(pk=match.pk).update(reviewed=True):
        return
    Review.objects.filter(match=match).update(games=[game.dump() for game in games])
    if match.assisted:
        return
    for seat in match.seats:
        tally = tally_of(seat.number, series, games)
        if tally.choices and seat.player_id not in deleted:
            Performance.objects.create(
                match=match,
                player=seat.player,
                rated=match.rated,
                ended_at=match.ended_at or timezone.now(),
                **asdict(tally),
            )
            if match.rated and not seat.player.is_bot:
                accuracy.weigh(seat.player)


def tally_of(seat: int, series: Series, games: list[GameReview]) -> Tally:
    played = zip(series.duels, games, strict=True)
    return sum((game.tally(0 if duel.opener == seat else 1) for duel, game in played), Tally())
