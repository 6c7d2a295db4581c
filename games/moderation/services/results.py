"""Annulling matches and extending their deadlines."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Notice, User
from accounts.notifications import notices, nudges
from games.ladder.ladders import LADDERS, Pace
from games.ladder.models import Rivalry
from games.matches import deadlines, notifications, outages
from games.matches import services as matches
from games.matches.models import BY_CORRESPONDENCE, LIVE, Match, Result, Seat, Status
from games.matches.models.match import MatchQuerySet
from games.moderation import powers
from games.moderation.services import log
from games.moderation.services.players import MODERATION
from okiya_site.common.refusals import Invalid, TooLate

# The first release stored these notices, which name no points. They stay marked, to be translated.
gettext_noop("A moderator has annulled your recent rated wins: %(reason)s")
gettext_noop(
    "A moderator has annulled what you recently lost to %(name)s, and returned your points."
)


@dataclass
class Annulled:
    done: int = 0
    left: int = 0  # matches with staff, which only a superuser may annul


@transaction.atomic
def annul(*, by: User, match: Match, reason: str) -> None:
    powers.require(powers.over_match(by, match))
    match = matches.annul(match_id=match.pk)
    winner = next((seat.player for seat in match.people if seat.result == Result.WIN), None)
    log.record(log.Kind.ANNUL, by=by, reason=reason, match=match, player=winner)
    for seat in match.people:
        _tell_of_match(seat)


def annul_wins(*, by: User, player: User, reason: str, days: int) -> Annulled:
    """A transaction for each match, to keep the order of locks. Running it again does the rest."""
    powers.require(powers.over_player(by, player))
    wins = Match.objects.filter(
        seat__player=player,
        seat__result=Result.WIN,
        rated=True,
        annulled_at=None,
        ended_at__gte=timezone.now() - timedelta(days=days),
    )
    annulled, told = Annulled(), dict[User, Notice]()
    for match in wins.with_seats().order_by("pk"):
        if not powers.over_match(by, match):
            annulled.left += 1
            continue
        with suppress(TooLate), transaction.atomic():
            matches.annul(match_id=match.pk)
            log.record(log.Kind.ANNUL, by=by, reason=reason, match=match, player=player)
            for seat in match.people:
                if seat.player != player and len(match.seats) > 2:
                    _tell_of_match(seat)  # a runner-up gives points back, and gets none returned
                elif notice := told.get(seat.player):
                    _add_points(notice, seat)
                elif notice := _tell_of_wins(seat, winner=player, reason=reason):
                    told[seat.player] = notice
            annulled.done += 1
    if not annulled.done and not annulled.left:
        raise Invalid(_("This player has no rated win to annul in that time."))
    return annulled


def matches_between(pair: Rivalry) -> MatchQuerySet:
    """The rated results on this pair's ladder in which both had a seat, even annulled ones."""
    ladder = LADDERS[pair.rating.ladder]
    theirs = Match.objects.of(pair.rating.player_id).of(pair.opponent_id)
    rated = theirs.filter(game=ladder.game, rated=True, status=Status.FINISHED)
    return rated.filter(LIVE if ladder.pace is Pace.LIVE else BY_CORRESPONDENCE)


def annul_between(*, by: User, pair: Rivalry, reason: str, days: int | None = None) -> Annulled:
    """Annul a pair's matches of the last `days`, or all. As for wins, each has a transaction."""
    powers.require(powers.over_pair(by, pair))
    standing = matches_between(pair).filter(annulled_at=None)
    if days:
        standing = standing.filter(ended_at__gte=timezone.now() - timedelta(days=days))
    annulled, winner, loser = Annulled(), pair.rating.player, pair.opponent
    for match in standing.with_seats().order_by("pk"):
        if not powers.over_match(by, match):
            annulled.left += 1
            continue
        with suppress(TooLate), transaction.atomic():
            matches.annul(match_id=match.pk)
            log.record(log.Kind.ANNUL, by=by, reason=reason, match=match, player=winner)
            for seat in match.people:
                if seat.player not in (winner, loser):
                    _tell_of_match(seat)
            if not annulled.done:
                _tell_of_pair(winner, loser)
            annulled.done += 1
    if not annulled.done and not annulled.left:
        raise Invalid(_("These players have no rated match to annul in that time."))
    return annulled


def extend_deadline(
    *,
    by: User,
    match: Match,
    reason: str,
    days: int,
    to_move: int | None = None,
    seen: int | None = None,
) -> None:
    """`to_move` is the seat that the time is meant for."""
    powers.require(powers.over_match(by, match))
    outages.catch_up()  # outside the transaction, whose refusal would undo it
    with transaction.atomic():
        extra = days * match.terms.time_control.counted_day
        match = deadlines.extend_deadline(match_id=match.pk, by=extra)
        log.check_nothing_since(seen, Q(match=match))
        if to_move not in (None, match.to_move):
            raise TooLate(_("The turn has passed since you opened this page, so nothing was done."))
        log.record(
            log.Kind.EXTEND,
            by=by,
            reason=reason,
            match=match,
            player=match.waiting_for,
            detail=f"+{days * 24} h",
            until=match.deadline,
        )


def _tell_of_match(seat: Seat) -> None:
    change = seat.rating_change or 0
    if change < 0:
        sentence = gettext_noop(
            "A moderator has annulled your match against %(name)s. It no longer counts, and the "
            "rating points that you lost (%(points)s) are returned."
        )
    elif change > 0:
        sentence = gettext_noop(
            "A moderator has annulled your match against %(name)s. It no longer counts, and the "
            "rating points that you gained (%(points)s) are taken back."
        )
    else:
        sentence = gettext_noop(
            "A moderator has annulled your match against %(name)s. It no longer counts."
        )
    notifications.tell(seat, MODERATION, sentence, points=str(abs(change)))


def _tell_of_pair(one: User, other: User) -> None:
    sentence = gettext_noop(
        "A moderator has annulled rated matches between you and %(name)s. They no longer count, "
        "and their rating changes have been undone."
    )
    for player, opponent in (one, other), (other, one):
        notices.tell(player, MODERATION, sentence, path=player.get_absolute_url(), about=opponent)


def _tell_of_wins(seat: Seat, *, winner: User, reason: str) -> Notice | None:
    """The one notice that this player gets, to which later matches add their points."""
    player, points = seat.player, str(abs(seat.rating_change or 0))
    if player == winner:
        sentence = gettext_noop(
            "A moderator has annulled your recent rated wins, and taken back their rating points "
            "(%(points)s): %(reason)s"
        )
        notices.tell(player, MODERATION, sentence, points=points, reason=reason)
    else:
        sentence = gettext_noop(
            "A moderator has annulled your recent losses to %(name)s, and returned your rating "
            "points (%(points)s)."
        )
        path = seat.match.get_absolute_url()
        notices.tell(player, MODERATION, sentence, path=path, about=winner, points=points)
    return player.notices.filter(template=sentence).last()


def _add_points(notice: Notice, seat: Seat) -> None:
    notice.words["points"] = str(int(notice.words["points"]) + abs(seat.rating_change or 0))
    Notice.objects.filter(pk=notice.pk).update(words=notice.words, seen=False)
    nudges.nudge(notice.player_id)
