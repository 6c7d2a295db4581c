"""Playing a round. Each step names its turn and holds the player's lock, so none counts twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from accounts.models import User
from games.rules.okiya.position import Position
from games.study.guard import is_guarded
from games.study.quiz import leaderboard, topics
from games.study.quiz.models import Attempt, Lifeline, Round, Turn
from games.study.quiz.sources.base import in_english
from okiya_site.common.refusals import Invalid, NotYours, TooLate

POINTS = 10
FEWEST_VOTES = 3

chance = SystemRandom()


@transaction.atomic
def start(*, player: User, topic: str) -> Round:
    """An unfinished round is taken up again, so that starting over brings no new lifelines."""
    _lock(player)
    source = topics.source_of(topic)
    if not source or not (size := len(source.keys())):
        raise Invalid(_("That category has no questions. Choose another."))
    with in_english():
        title = source.title
    round_, is_new = player.quiz_rounds.get_or_create(
        topic=source.slug,
        finished=False,
        defaults={"title": title, "length": min(size, topics.ROUND_LENGTH)},
    )
    if is_new and not _put(round_, 1):
        raise Invalid(_("That category has no questions. Choose another."))
    return round_


def answer(*, player: User, turn_id: int, place: int) -> None:
    with _current(player, turn_id, answered=False) as turn:
        if place not in range(len(turn.answers)) or place in turn.removed:
            raise Invalid(_("Choose one of the answers shown."))
        turn.chosen = place
        attempt, _is_first = Attempt.objects.get_or_create(
            player=player, key=turn.key, defaults={"first_answer": turn.answers[place]}
        )
        if turn.is_right and not attempt.paid:
            attempt.paid, turn.points = True, POINTS
            attempt.save()
            leaderboard.credit(player, POINTS)
        turn.save()


def go_on(*, player: User, turn_id: int) -> None:
    """To the next question. A round also ends if admins have deleted the rest of its category."""
    with _current(player, turn_id, answered=True) as turn:
        round_ = turn.round
        if turn.number == round_.length or not _put(round_, turn.number + 1):
            round_.finished, round_.length = True, turn.number
            round_.save()


def use_lifeline(*, player: User, turn_id: int, lifeline: Lifeline) -> None:
    """One that cannot help is refused, and stays unspent."""
    with _current(player, turn_id, answered=False) as turn:
        if lifeline in turn.round.spent:
            raise TooLate(_("You have used that lifeline in this round."))
        {Lifeline.HALVE: _halve, Lifeline.POLL: _poll, Lifeline.SWAP: _swap}[lifeline](turn)
        turn.round.spent.append(lifeline)
        turn.round.save()


@transaction.atomic
def take_over(*, player: User, guest: User) -> None:
    """A guest has logged in as a member, who gains the questions that have not paid them yet."""
    _lock(player)
    gained = 0
    for theirs in guest.quiz_attempts.all():
        attempt, _is_first = player.quiz_attempts.get_or_create(
            key=theirs.key, defaults={"first_answer": theirs.first_answer}
        )
        if theirs.paid and not attempt.paid:
            attempt.paid, gained = True, gained + POINTS
            attempt.save()
    leaderboard.transfer(gained, source=guest, player=player)
    guest.quiz_attempts.all().delete()  # or one person would vote twice in a poll


def _halve(turn: Turn) -> None:
    wrong = [place for place in range(len(turn.answers)) if place != turn.right]
    turn.removed = sorted(chance.sample(wrong, 2))
    turn.save()


def _poll(turn: Turn) -> None:
    # By the stored words, since each player had their own order and an admin may change them.
    attempts = Attempt.objects.filter(key=turn.key, first_answer__in=turn.answers)
    others = attempts.exclude(player=turn.round.player_id)
    votes = dict(others.values_list("first_answer").annotate(Count("pk")))
    if sum(votes.values()) < FEWEST_VOTES:
        raise Invalid(_("Too few other players have answered this one. You keep the lifeline."))
    turn.votes = [votes.get(each, 0) for each in turn.answers]
    turn.save()


def _swap(turn: Turn) -> None:
    round_, source = turn.round, topics.source_of(turn.round.topic)
    round_.swapped_out = turn.key
    turn.delete()  # its successor has a new id, so a late click cannot answer it unseen
    if not (source and len(source.keys()) > round_.length and _put(round_, turn.number)):
        raise Invalid(_("This category has no other question to swap in. You keep the lifeline."))


def _put(round_: Round, number: int) -> Turn | None:
    used = {round_.swapped_out, *round_.turns.values_list("key", flat=True)}
    source = topics.source_of(round_.topic)
    while source and (key := topics.draw(source, round_.player, used, chance)):
        used.add(key)
        with in_english():
            poser = source.pose(key)
        if poser and not (poser.position and is_guarded(Position.parse(poser.position))):
            answers = chance.sample(poser.answers, 4)
            return round_.turns.create(
                number=number,
                key=key,
                question=poser.question,
                position=poser.position,
                answers=answers,
                right=answers.index(poser.right),
                explanation=poser.explanation,
                model_written=poser.model_written,
            )
    return None


def _lock(player: User) -> None:
    if not User.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True).first():
        raise NotYours(_("This account cannot play."))


@contextmanager
def _current(player: User, turn_id: int, *, answered: bool) -> Iterator[Turn]:
    with transaction.atomic():
        _lock(player)
        turns = Turn.objects.filter(round__player=player, round__finished=False)
        turn = turns.select_related("round").filter(pk=turn_id).first()
        if not turn or turn.is_answered != answered or turn != turn.round.turns.last():
            raise TooLate(_("That page was out of date. Here is your round as it is now."))
        yield turn
