"""The categories that a round can be played in, and which question comes next."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from django.db.models import Count, Q

from accounts.models import User
from games.study.quiz import shipped
from games.study.quiz.models import GENERATED, Category, Round
from games.study.quiz.sources.bank import Bank
from games.study.quiz.sources.base import Source
from games.study.quiz.sources.iki import IkiRules
from games.study.quiz.sources.tactics import Tactics

ROUND_LENGTH = 10
WINDOW = 20  # of a source that is in order, how many of a player's next questions are drawn from
GENERATORS = Tactics, IkiRules


@dataclass(frozen=True)
class Topic:
    slug: str
    title: str
    size: int
    model_written: int = 0

    @property
    def is_short(self) -> bool:
        return self.size < ROUND_LENGTH


def offered() -> list[Topic]:
    sources: list[Source] = [generator() for generator in GENERATORS]
    categories = Category.objects.annotate(
        size=Count("questions"), ours=Count("questions", filter=Q(questions__model_written=True))
    )
    return [Topic(source.slug, source.title, len(source.keys())) for source in sources] + [
        Topic(str(each.pk), shipped.title(each.name), each.size, each.ours)
        for each in categories.filter(size__gt=0).order_by("pk")
    ]


def title_of(round_: Round) -> str:
    """In the reader's language."""
    return str(GENERATED.get(round_.topic) or shipped.title(round_.title))


def generator_of(slug: str) -> Source | None:
    for generator in GENERATORS:
        if generator.slug == slug:
            return generator()
    return None


def source_of(slug: str) -> Source | None:
    if generator := generator_of(slug):
        return generator
    is_number = slug.isdecimal() and len(slug) < 19
    category = Category.objects.filter(pk=int(slug)).first() if is_number else None
    return Bank(category) if category else None


def draw(source: Source, player: User, used: Collection[str], chance: Random) -> str | None:
    """A question that is new to the player, or else one that can still pay, or else any."""
    keys = [key for key in source.keys() if key not in used]  # noqa: SIM118
    paid = dict(player.quiz_attempts.values_list("key", "paid"))
    if new := [key for key in keys if key not in paid]:
        return chance.choice(new[:WINDOW] if source.in_order else new)
    return chance.choice([key for key in keys if not paid[key]] or keys) if keys else None
