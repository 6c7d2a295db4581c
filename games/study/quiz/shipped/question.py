from typing import NamedTuple

from django_stubs_ext import StrPromise

from games.study.quiz.sources.base import Poser


class Shipped(NamedTuple):
    """Each answer has its question as its context, since a word alone may mean several things."""

    question: StrPromise
    correct: StrPromise
    wrong1: StrPromise
    wrong2: StrPromise
    wrong3: StrPromise
    explanation: StrPromise

    def pose(self) -> Poser:
        question, right, *wrong, explanation = map(str, self)
        return Poser(question, right, wrong, explanation)
