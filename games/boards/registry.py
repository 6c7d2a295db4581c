"""The games that the site offers. This is the only list of them; see docs/adding-a-game.md.

Django imports this module before any model, so nothing that it imports may import one. That is why
a presenter is named by its path.
"""

from dataclasses import dataclass
from typing import Any, Protocol

from django.utils.module_loading import import_string
from django.utils.translation import gettext_noop

from games.boards.schemas.iki import IkiSetup, IkiState
from games.boards.schemas.okiya import OkiyaSetup, OkiyaState
from games.rules.game import Game
from games.rules.iki.game import Iki
from games.rules.okiya.game import Okiya


class Schema(Protocol):
    """A pydantic model that can be made from a game's state."""

    @classmethod
    def of(cls, state: Any, /) -> Any: ...


@dataclass(frozen=True)
class Entry:
    rules: Game[Any]
    # What the API shows of a match's present state, and of the state before its first move.
    state_schema: type[Schema]
    setup_schema: type[Schema]
    # The template of the page that explains how to play.
    rules_page: str
    # The path of a class that is made from the `Display`, and is `board` in the board's template.
    presenter: str = ""
    # The path of a function that makes a `Thumbnail` from a spectator's state and the names.
    thumbnail: str = ""
    # The template of a picture of the game as such, for invitations and competitions.
    cover: str = ""
    # The label of the rules' tab. A whole one translates better, as in "Règles d’Okiya".
    rules_label: str = gettext_noop("%(game)s rules")
    # The route to which an invitation sends a newcomer, if the rules are too long to begin with.
    introduction: str = ""
    # Further tabs beside the rules, each as its label and the name of its route.
    more_pages: tuple[tuple[str, str], ...] = ()

    def present(self, display: object) -> object:
        return import_string(self.presenter)(display)


# Pages list the games in this order, and the first is the default.
ENTRIES = [
    Entry(
        rules=Okiya(),
        state_schema=OkiyaState,
        setup_schema=OkiyaSetup,
        rules_page="boards/okiya/rules.html",
        presenter="games.boards.okiya.Board",
        thumbnail="games.boards.okiya_thumbnail.of_series",
        cover="boards/okiya/cover.svg",
        rules_label=gettext_noop("Okiya rules"),
    ),
    Entry(
        rules=Iki(),
        state_schema=IkiState,
        setup_schema=IkiSetup,
        rules_page="boards/iki/rules.html",
        presenter="games.boards.iki.board.Board",
        thumbnail="games.boards.iki.thumbnail.of_state",
        cover="boards/iki/cover.svg",
        rules_label=gettext_noop("IKI rules"),
        introduction="iki_lesson",
        more_pages=((gettext_noop("IKI cards"), "iki_cards"),),
    ),
]


def entry_of(slug: str) -> Entry:
    """Raises `KeyError` if there is no such game."""
    return {entry.rules.slug: entry for entry in ENTRIES}[slug]
