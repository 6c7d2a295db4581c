"""Where the pictures of cards, buildings and shops are. scripts/pictures builds the files."""

from functools import cache

from django.templatetags.static import static

from games.rules.iki.deck import Building, Card, Shop
from games.rules.iki.deck_file import load_deck


def picture_of(face: Card | Building) -> str:
    """Its own picture if it is a trade or building of our deck, or else the one for its type.

    The name decides, since a host may reuse a key for another trade, and a stored match may have
    other numbers. So does the type, whose colour is in the picture.
    """
    kind = kind_of(face)
    path = _own_pictures().get((face.name, kind), f"types/{kind}")
    return static(f"art/iki/{path}.svg")


def front_of(shop: Shop) -> str:
    return static(f"art/iki/shops/{shop}.svg")


def kind_of(face: Card | Building) -> str:
    return face.type.value if isinstance(face, Card) else "building"


@cache
def _own_pictures() -> dict[tuple[str, str], str]:
    deck = load_deck()
    return {
        (face.name, kind_of(face)): f"{folder}/{face.key}"
        for folder, faces in (("cards", deck.cards), ("buildings", deck.buildings))
        for face in faces.values()
    }
