"""What tiles are called. Articles vary with the noun, so each form is translated whole."""

from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.rules.okiya import garden
from games.rules.okiya.garden import Tile

WITH_ARTICLE = {  # as after "a tile with"
    "maple": gettext_noop("a maple"),
    "cherry": gettext_noop("a cherry tree"),
    "pine": gettext_noop("a pine"),
    "iris": gettext_noop("an iris"),
    "sun": gettext_noop("a sun"),
    "poem": gettext_noop("a poem"),
    "bird": gettext_noop("a bird"),
    "rain": gettext_noop("the rain"),
}
NAMES = (  # in the order of the tiles' numbers
    gettext_noop("the maple with the sun"),
    gettext_noop("the maple with the poem"),
    gettext_noop("the maple with the bird"),
    gettext_noop("the maple in the rain"),
    gettext_noop("the cherry tree with the sun"),
    gettext_noop("the cherry tree with the poem"),
    gettext_noop("the cherry tree with the bird"),
    gettext_noop("the cherry tree in the rain"),
    gettext_noop("the pine with the sun"),
    gettext_noop("the pine with the poem"),
    gettext_noop("the pine with the bird"),
    gettext_noop("the pine in the rain"),
    gettext_noop("the iris with the sun"),
    gettext_noop("the iris with the poem"),
    gettext_noop("the iris with the bird"),
    gettext_noop("the iris in the rain"),
)


@cache
def words(tile: Tile, language: str) -> dict[str, str]:
    """The blanks that a sentence about this tile may have. `language` must be the active one."""
    plant, symbol = garden.plant(tile), garden.symbol(tile)
    bare = {"plant": _(plant), "symbol": _(symbol)}
    return bare | {
        "a_plant": _(WITH_ARTICLE[plant]),
        "a_symbol": _(WITH_ARTICLE[symbol]),
        "the_tile": _(NAMES[tile]),
        "label": _("%(plant)s and %(symbol)s") % bare,
    }
