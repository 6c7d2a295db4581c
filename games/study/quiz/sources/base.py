from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from django.conf import settings
from django.utils import translation


def in_english() -> AbstractContextManager[None]:
    """The language in which the site's own questions are stored."""
    return translation.override(settings.LANGUAGE_CODE)


@dataclass(frozen=True)
class Poser:
    """A question that is ready to be put."""

    question: str
    right: str
    wrong: Sequence[str]
    explanation: str
    position: str = ""
    model_written: bool = False

    @property
    def answers(self) -> list[str]:
        return [self.right, *self.wrong]

    def has_answers_of(self, other: "Poser") -> bool:
        """The wrong ones may be in any order. An answer that is a tile belongs to its garden."""
        is_right = (self.right, self.position) == (other.right, other.position)
        return is_right and set(self.wrong) == set(other.wrong)


class Source(Protocol):
    """A category's questions. A key names the same question for every player, for good."""

    slug: str
    # If so, the first keys are put first, so that players meet the same ones and can be polled.
    in_order: bool

    @property
    def title(self) -> str: ...

    def keys(self) -> list[str]: ...

    def pose(self, key: str) -> Poser | None:
        """With the same answers in the same order in any language, or None if it is gone."""
