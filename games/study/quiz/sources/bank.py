"""A category that admins write."""

from games.study.quiz.models import Category, Question
from games.study.quiz.sources.base import Poser


class Bank:
    in_order = False

    def __init__(self, category: Category) -> None:
        self.category, self.slug, self.title = category, str(category.pk), category.name

    def keys(self) -> list[str]:
        return list(self.category.questions.values_list("key", flat=True).distinct())

    def pose(self, key: str) -> Poser | None:
        row = self.category.questions.filter(key=key).last()
        return poser_of(row) if row else None


def poser_of(row: Question) -> Poser:
    right, *wrong = row.answers
    return Poser(row.question, right, wrong, row.explanation, model_written=row.model_written)
