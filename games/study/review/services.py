"""Reviewing a match that has ended. Every step is safe to lose, repeat or run twice at once."""

from dataclasses import asdict
from datetime import timedelta

from celery import signature
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches import storage
from games.matches.models import Match, Status
from games.rules.iki.game import Iki
from games.rules.okiya import pair
from games.rules.okiya.game import Okiya
from games.rules.okiya.review import GameReview, Tally, review
from games.rules.okiya.series import Format, Series
from games.study.review import accuracy
from games.study.review.iki import services as iki
from games.study.review.models import TRIES, Performance, Review
from okiya_site.common import process_pool
from okiya_site.common.after_commit import enqueue

PATIENCE = timedelta(minutes=2)  # with a worker that failed or died, before the next try


def request_review(match: Match, **signal: object) -> None:
    """Inside the transaction that finishes the match, so that its review cannot be forgotten."""
    if match.game == Okiya.slug and match.status == Status.FINISHED:
        Review.objects.create(match=match, is_waiting=True, claimed_until=timezone.now())
        # By name, because the task calls this module.
        enqueue(signature("games.study.review.tasks.review_match", (match.pk,)))


def due() -> QuerySet[Review]:
    """Newest first, since their players may be waiting. Those that are claimed stand aside."""
    return Review.objects.filter(is_waiting=True, claimed_until__lte=timezone.now()).order_by("-pk")


def review_match(match_id: int) -> None:
    if not _claim(match_id):
        return
    match = storage.settled(match_id)
    if match.game == Iki.slug:
        iki.review_next_seat(match)
    else:
        series: Series = match.load()
        _store(match, series, _reviews(series))


def _reviews(series: Series) -> list[GameReview]:
    played = [duel.position for duel in series.duels]
    games = [process_pool.slow.run(review, *each) for each in zip(played, series.pars, strict=True)]
    if series.format is Format.PAIR and len(games) == 2:
        # Copying a strong opponent's first game is fair, and must not look like an engine's help.
        games[1] = games[1].with_familiar(pair.familiar_moves(*played))
    return games


@transaction.atomic
def _claim(match_id: int) -> bool:
    """Whether this worker is to try. A match that has failed every try is given up."""
    free, until = due().filter(pk=match_id), timezone.now() + PATIENCE
    if free.filter(tries__lt=TRIES).update(tries=F("tries") + 1, claimed_until=until):
        return True
    free.update(is_waiting=False)
    return False


@transaction.atomic
def _store(match: Match, series: Series, games: list[GameReview]) -> None:
    # Under their locks, each player's standing is worked out from all their matches, and an
    # account that has just been deleted gains no rows.
    people = User.objects.filter(pk__in=[seat.player_id for seat in match.people]).order_by("pk")
    deleted = {each.pk for each in people.select_for_update(no_key=True) if each.deleted_at}
    waiting = Review.objects.filter(match=match, is_waiting=True)
    if not waiting.update(games=[game.dump() for game in games], is_waiting=False):
        return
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
