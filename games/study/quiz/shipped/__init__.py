"""The questions that come with the site.

They are loaded into the bank once, in English, and a row is translated only while it reads as it
does here. So rewording one here takes its translations from every site that has loaded it.
"""

from functools import cache
from typing import Any

from django.apps import apps as installed
from django.db import transaction
from django_stubs_ext import StrPromise

from games.study.quiz.models import Category, Question, Shipment, digest, give_keys
from games.study.quiz.shipped import history, science
from games.study.quiz.shipped.question import Shipped
from games.study.quiz.sources.base import Poser, in_english

SHIPMENT = "bank.tsv"  # the name by which released sites know that they have loaded these
CATEGORIES = (history.NAME, history.QUESTIONS), (science.NAME, science.QUESTIONS)


def load_once(apps: Any = installed, **kwargs: Any) -> None:
    """After `migrate`. Admins' edits and deletions stay."""
    try:
        apps.get_model("quiz", "Shipment")
    except LookupError:  # migrated only part of the way
        return
    with transaction.atomic(), in_english():
        if Shipment.objects.get_or_create(name=SHIPMENT)[1]:
            for name, questions in CATEGORIES:
                _load(str(name), questions)


def _load(name: str, questions: tuple[Shipped, ...]) -> None:
    category, _is_new = Category.objects.get_or_create(
        name_digest=digest(name), defaults={"name": name}
    )
    rows = [
        Question(
            category=category,
            wording=digest(str(each.question)),
            model_written=True,
            **{field: str(text) for field, text in each._asdict().items()},
        )
        for each in questions
    ]
    give_keys(rows)
    Question.objects.bulk_create(rows, ignore_conflicts=True)


def title(name: str) -> str:
    """A category's name for the reader. One that an admin chose stays as it is."""
    return str(_names().get(name, name))


def find(stored: Poser) -> Shipped | None:
    """The shipped question that this is, unless an admin has changed any of its words."""
    if not (found := _questions().get(stored.question)):
        return None
    with in_english():
        ours = found.pose()
    return found if ours.has_answers_of(stored) and ours.explanation == stored.explanation else None


@cache
def _names() -> dict[str, StrPromise]:
    with in_english():
        return {str(name): name for name, _questions in CATEGORIES}


@cache
def _questions() -> dict[str, Shipped]:
    with in_english():
        return {str(each.question): each for _name, questions in CATEGORIES for each in questions}
