"""What every part of the display is drawn from, and the things in it that can be pointed at."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.translation import get_language

from games.boards.iki import text
from games.matches.errors import by_the_rules
from games.matches.rendering import Display
from games.rules.iki import fire
from games.rules.iki.deck import Building, Card, Deck
from games.rules.iki.refusals import refusal
from games.rules.iki.state import Asked, State
from okiya_site.common.refusals import Invalid


@dataclass(frozen=True)
class Thing:
    """A button. One without a move, if it is `readable`, opens the panel `about-<id>`."""

    id: str
    label: str
    move: str = ""
    why: str = ""  # the move cannot be made
    marks: str = ""  # CSS classes
    readable: bool = True

    @property
    def can(self) -> bool:
        return bool(self.move) and not self.why


class Scene:
    def __init__(self, display: Display) -> None:
        self.display = display
        self.state: State = display.state
        self.names = [str(seat) for seat in display.match.seats]
        self.viewer = display.seat.number if display.seat else None
        self.asked = self.state.asked if display.my_turn and display.at_present else None

    def asks(self, *questions: Asked) -> bool:
        """Whether the viewer is being asked one of these."""
        return self.asked in questions

    def thing(
        self, id: str, label: str, move: str = "", marks: str = "", *, readable: bool = True
    ) -> Thing:
        return Thing(id, label, move, move and self.why_not(move), marks, readable)

    def why_not(self, move: str) -> str:
        try:
            with by_the_rules():
                if refused := refusal(self.state, move):
                    raise refused
        except Invalid as reason:
            return str(reason)
        return ""

    def card_name(self, key: str) -> str:
        deck = self.state.deck
        return (deck.cards.get(key) or deck.buildings[key]).name

    @cached_property
    def at_risk(self) -> set[str]:
        return fire.houses_at_risk(self.state)


def face_text(face: Card | Building, deck: Deck) -> str:
    """All that it does, without its name."""
    return _face_text(face, deck, get_language())


@lru_cache(maxsize=512)
def _face_text(face: Card | Building, deck: Deck, language: str) -> str:
    return text.card_text(face, deck) if isinstance(face, Card) else text.building_text(face)


def classes(**marks: object) -> str:
    return " ".join(mark for mark, on in marks.items() if on)
