from collections.abc import Sequence
from typing import Protocol


class Report(Protocol):
    """What an import did, or would do. `str()` is its last line, with the counts."""

    @property
    def entries(self) -> Sequence[object]:
        """One for each row."""

    @property
    def notes(self) -> Sequence[str]:
        """Whatever deserves a second look."""
