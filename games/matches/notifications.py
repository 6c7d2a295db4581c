"""The notices of a correspondence match, and those of a live one until its players have come."""

from datetime import datetime

from django.db.models import BigIntegerField, CharField, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Cast, Replace
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts.models import Notice
from accounts.notifications import notices, nudges
from accounts.notifications.notices import Kind
from games.matches import plans
from games.matches.models import Absence, Ending, Match, Result, Seat, Status, Vacation
from okiya_site.common import statements
from okiya_site.common.statements import Slot, Statement

ABOUT_A_TURN = Kind.YOUR_TURN, Kind.TIME_WARNING
ENDINGS: dict[str, str] = {
    Result.WIN: gettext_noop("You won your match against %(name)s"),
    Result.DRAW: gettext_noop("You drew your match against %(name)s"),
    Result.LOSS: gettext_noop("You lost your match against %(name)s"),
    "": gettext_noop("Your match against %(name)s was aborted"),
}
MIDDLE_PLACES: dict[int | None, str] = {
    2: gettext_noop("You came second against %(name)s"),
    3: gettext_noop("You came third against %(name)s"),
}
CALLED_OFF = gettext_noop("Your match against %(name)s was called off after a suspension")

# Compiled once, because a vacation may move hundreds of deadlines while its player waits.
_OF_TURN = Statement(
    lambda: Notice.objects.filter(
        path=Slot("path", CharField()), kind__in=ABOUT_A_TURN
    ).values_list("pk", "kind", "deadline")
)


def new_turn(match: Match) -> None:
    """Tell a correspondence player that it is their turn, in place of the last turn's notices."""
    if match.terms.is_live:
        return
    turn_over(match)
    your_turn(match)


def turn_over(match: Match) -> None:
    notices.withdraw(match.get_absolute_url(), *ABOUT_A_TURN)


def your_turn(match: Match) -> None:
    if match.mover and not match.is_bots_turn:
        sentence = gettext_noop("Your turn against %(name)s")
        if (plan := plans.due(match)) and plan.has_failed:
            sentence = gettext_noop("Your turn against %(name)s: your plan no longer fits")
        tell(match.mover, Kind.YOUR_TURN, sentence)


def match_over(match: Match) -> None:
    """Tell those who were not watching: correspondence players, and any who never came."""
    if not match.terms.is_live:
        turn_over(match)
        for seat in match.people:
            if not seat.dropped_out:
                tell(seat, Kind.MATCH_OVER, _ending(seat))
    elif match.absentees and not match.is_set_aside:
        _wait_ended(match)


def _ending(seat: Seat) -> str:
    if seat.match.ending == Ending.CALLED_OFF:
        return CALLED_OFF
    if seat.rank in MIDDLE_PLACES and seat.rank != len(seat.match.seats):
        return MIDDLE_PLACES[seat.rank]
    return ENDINGS[seat.result]


def missed_turn(seat: Seat, *, left: int) -> None:
    if left > 1:
        sentence = gettext_noop("You missed a deadline against %(name)s, so a bot played that turn")
    elif left == 1:
        sentence = gettext_noop(
            "A bot played your turn against %(name)s. Miss one more, and you lose your seat"
        )
    else:
        sentence = gettext_noop("You missed a third deadline against %(name)s, and lost your seat")
    tell(seat, Kind.MISSED_TURN, sentence)


def went_on_without(seat: Seat) -> None:
    """Tell a player who was not there that they have lost their seat."""
    if seat.left_by == Ending.NOT_BEGUN:
        sentence = gettext_noop(
            "Your match against %(name)s began while you were away, and a bot plays your seat. "
            "It does not count against you"
        )
        tell(seat, Kind.CALLED_OFF, sentence)
    elif seat.left_by == Ending.NO_SHOW:
        sentence = gettext_noop(
            "You made no first move against %(name)s, so a bot plays your seat. "
            "Your rating does not change"
        )
        tell(seat, Kind.MISSED_TURN, sentence)


def conditional_moves_played(seat: Seat, moves: list[str], *, declined_draw: bool) -> None:
    """`moves` are the opponent's and the replies, by turns. It asks nothing, so it is not sent."""
    sentence = gettext_noop("%(name)s played %(moves)s, and your plan replied %(replies)s")
    if declined_draw:
        sentence = gettext_noop(
            "%(name)s played %(moves)s, and your plan replied %(replies)s, "
            "which declined their offer of a draw"
        )
    theirs, own = ", ".join(moves[::2]), ", ".join(moves[1::2])
    tell(seat, Kind.CONDITIONAL, sentence, by_mail=False, moves=theirs, replies=own)


def deadline_moved(match: Match) -> None:
    """Keep the notices of a correspondence turn true."""
    if match.terms.is_live:
        return
    for pk, kind, deadline in _OF_TURN.rows(path=match.get_absolute_url()):
        if kind == Kind.TIME_WARNING and not _warning_holds(match, deadline):
            Notice.objects.filter(pk=pk).delete()
        else:
            statements.update(Notice(pk=pk, deadline=match.deadline), ["deadline"])


def all_deadlines_moved() -> None:
    """The same for all matches after an outage, since a mail or a push may yet name a deadline."""
    before, _id, after = reverse("match", args=[0]).rpartition("0")
    of_turns = Notice.objects.filter(kind__in=ABOUT_A_TURN, path__regex=f"^{before}[0-9]+{after}$")
    # By its id, or each notice would be compared with all of its player's matches.
    digits = Replace(Replace(OuterRef("path"), Value(before)), Value(after))
    restate_deadlines(of_turns, Match.objects.filter(pk=Cast(digits, BigIntegerField())))


def restate_deadlines(told: QuerySet[Notice], matches: QuerySet[Match]) -> None:
    """Give each notice the first deadline that its player has in these matches.

    One that is locked is left out, because the heartbeat must wait for no mail.
    """
    free = told.filter(deadline__isnull=False).select_for_update(skip_locked=True).values("pk")
    own = matches.filter(waiting_for=OuterRef("player"), deadline__isnull=False)
    first = Subquery(own.order_by("deadline").values("deadline")[:1])
    Notice.objects.filter(pk__in=free).update(deadline=first)


def _warning_holds(match: Match, deadline: datetime | None) -> bool:
    """A warning without a deadline says that a vacation will end. Any other, that time is short."""
    if match.stopped:
        return deadline is None
    return deadline is not None and match.warned  # more time has cleared `warned`


def unconfirmed(match: Match) -> None:
    """In place of the notice of this turn, which its player has seen and may think is done."""
    if match.mover:
        notices.withdraw(match.get_absolute_url(), Kind.YOUR_TURN)
        sentence = gettext_noop("You have not confirmed your turn against %(name)s")
        tell(match.mover, Kind.YOUR_TURN, sentence)


def time_warning(match: Match) -> None:
    if match.mover:
        sentence = gettext_noop("Your time is running out against %(name)s")
        if match.unconfirmed:
            sentence = gettext_noop("Confirm your turn against %(name)s: your time is running out")
        elif match.clock.restarted_with_little_left:
            sentence = gettext_noop(
                "Your clock is running again against %(name)s, with little time left"
            )
        tell(match.mover, Kind.TIME_WARNING, sentence)


def vacation_ends(vacation: Vacation, waiting: Match) -> None:
    sentence = gettext_noop("Your vacation ends within a day, and your clocks will run again")
    notices.tell(vacation.player, Kind.TIME_WARNING, sentence, path=waiting.get_absolute_url())


def call(seat: Seat, *, fetch: bool = True) -> None:
    """Call an absent player to a live match. With `fetch`, an idle page of theirs goes there."""
    busy = seat.absence == Absence.BUSY
    sentence = gettext_noop("Your live match against %(name)s is ready. You have a few minutes")
    if seat.match.compulsory:
        sentence = gettext_noop("Your match against %(name)s is ready. Come now, or you lose it")
    elif busy:
        sentence = gettext_noop("Your match against %(name)s waits until you finish your other one")
    if not _calls_to(seat).filter(template=sentence, seen=False).exists():
        _calls_to(seat).delete()
        tell(seat, Kind.MATCH_READY, sentence, by_mail=not busy)
    nudges.summon(seat.player_id, seat.match.get_absolute_url(), fetch=fetch and not busy)


def call_answered(seat: Seat) -> None:
    _calls_to(seat).delete()


def _calls_to(seat: Seat) -> QuerySet[Notice]:
    path = seat.match.get_absolute_url()
    return Notice.objects.filter(player=seat.player_id, path=path, kind=Kind.MATCH_READY)


def refresh_lists(match: Match) -> None:
    """Have the players' other pages fetch their lists again, since this match is in them."""
    for seat in match.people:
        nudges.nudge(seat.player_id)


def _wait_ended(match: Match) -> None:
    """The match is over before its clocks began, which those who were absent have not seen."""
    notices.withdraw(match.get_absolute_url(), Kind.MATCH_READY)
    if match.status == Status.FINISHED or match.compulsory:
        sentence = gettext_noop("Your match against %(name)s ended while you were away")
    else:
        sentence = gettext_noop(
            "Your match against %(name)s was called off while you were away. "
            "It does not count against you"
        )
    for seat in match.absentees:
        if seat.number != match.ended_by:
            tell(seat, Kind.CALLED_OFF, sentence)


def tell(seat: Seat, kind: Kind, template: str, *, by_mail: bool = True, **words: str) -> None:
    """%(name)s stands for all of the seat's opponents, people first."""
    match, path = seat.match, seat.match.get_absolute_url()
    opponents = {other.player for other in seat.opponents}  # a bot may have several seats
    first, *rest = sorted(opponents, key=lambda each: (each.is_bot, each.pk))
    deadline = match.deadline if kind in ABOUT_A_TURN else None
    notices.tell(
        seat.player,
        kind,
        template,
        path=path,
        about=first,
        also_about=rest,
        deadline=deadline,
        by_mail=by_mail,
        **words,
    )
