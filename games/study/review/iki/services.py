"""Reviewing a match of IKI. It takes seconds, so it is done only once somebody asks.

IKI's bots share the solver's queue. So a task reviews one seat, and sends the next to the back.
"""

from celery import signature
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import replay
from games.matches.models import Match, Seat
from games.rules.game import Json
from games.rules.iki.review import SeatReview, review_seat
from games.study.review.models import Review
from okiya_site.common import process_pool
from okiya_site.common.after_commit import enqueue
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Invalid, TooFast

NEW_REVIEWS = Limit("iki-reviews", times=15, seconds=600)


def why_no_review(match: Match) -> str:
    if match.is_playing:
        return _("This match can be reviewed once it is over.")
    if match.load().month == 1:
        return _("This match ended in its first month, so there is nothing to review.")
    return ""


def ask(match: Match, asker: object) -> None:
    """Only the first to ask causes any work, or is counted."""
    if reason := why_no_review(match):
        raise Invalid(reason)
    if Review.objects.filter(match=match).exists():
        return
    if not NEW_REVIEWS.allows(asker):
        raise TooFast(_("You have asked for many reviews. Try again in ten minutes."))
    waiting = {"is_waiting": True, "claimed_until": timezone.now()}
    if Review.objects.get_or_create(match=match, defaults=waiting)[1]:
        _enqueue(match)


def seats_of(match: Match, review: Review | None) -> list[SeatReview]:
    """Every seat's review, or nothing while any is lacking."""
    done = (review and review.games) or []
    return list(map(SeatReview.load, done)) if len(done) == len(match.seats) else []


def review_next_seat(match: Match) -> None:
    """The caller has claimed the match's review."""
    done = Review.objects.get(match=match).games or []
    if len(done) < len(match.seats):
        seat, record = match.seats[len(done)], replay.standing_moves(match, match.steps)
        found = process_pool.slow.run(review_seat, match.setup, record, seat.number, _by_bots(seat))
        _store(match, [*done, found])


def _by_bots(seat: Seat) -> list[range]:
    """The stretches of the log in which there was nobody to advise."""
    if seat.player.is_bot:
        return [range(len(seat.match.load().log))]
    return [range(*span) for span in seat.stand_in_spans]


@transaction.atomic
def _store(match: Match, seats: list[Json]) -> None:
    review = Review.objects.select_for_update().get(match=match)
    if len(review.games or ()) >= len(seats):  # this worker outlasted its claim
        return
    review.games, review.is_waiting = seats, len(seats) < len(match.seats)
    review.tries, review.claimed_until = 0, timezone.now()
    review.save()
    if review.is_waiting:
        _enqueue(match)


def _enqueue(match: Match) -> None:
    # By name, because the task calls this module.
    enqueue(signature("games.study.review.tasks.review_match", (match.pk,)))
