"""A turn in its reader's language.

The site's own questions are stored in English whoever plays them, so that a round can change
language and everyone's answers can be counted together. One is translated whole, or not at all.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import get_language

from games.study.quiz import shipped, topics
from games.study.quiz.models import Turn
from games.study.quiz.sources.base import Poser, in_english


class Wording(NamedTuple):
    question: str
    answers: list[str]  # in the turn's order
    right_answer: str
    explanation: str


def wording(turn: Turn) -> Wording:
    wrong = [answer for answer in turn.answers if answer != turn.right_answer]
    stored = Poser(turn.question, turn.right_answer, wrong, turn.explanation, turn.position)
    if get_language() != settings.LANGUAGE_CODE and (pose := _origin(turn, stored)):
        with in_english():
            english = pose()
        # They differ if, say, the host has changed IKI's deck since the question was put.
        if english and english.has_answers_of(stored) and (theirs := pose()):
            words = dict(zip(english.answers, theirs.answers, strict=True))
            answers = [words[answer] for answer in turn.answers]
            return Wording(theirs.question, answers, theirs.right, theirs.explanation)
    return Wording(turn.question, turn.answers, turn.right_answer, turn.explanation)


def _origin(turn: Turn, stored: Poser) -> Callable[[], Poser | None] | None:
    """What puts this question again in the active language, if it is one of the site's own."""
    if generator := topics.generator_of(turn.round.topic):
        return partial(generator.pose, turn.key)
    found = shipped.find(stored)
    return found.pose if found else None
