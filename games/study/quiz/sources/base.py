from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Poser:
    """A question that is ready to be put."""

    question: str
    right: str
    wrong: Sequence[str]
    explanation: str
    position: str = ""
    model_written: bool = False


class Source(Protocol):
    """A category's questions. A key names the same question for every player, for good."""

    slug: str
    # If so, the first keys are put first, so that players meet the same ones and can be polled.
    in_order: bool

    @property
    def title(self) -> str: ...

    def keys(self) -> list[str]: ...

    def pose(self, key: str) -> Poser | None:
        """None if the question has just been deleted."""
