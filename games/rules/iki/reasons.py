"""What a player is told about a move that cannot be made."""

from games.rules.errors import gettext_noop
from games.rules.iki.state import Asked

NOT_A_MOVE = gettext_noop("That is not a move in IKI.")
NOTHING_TO_UNDO = gettext_noop("There is nothing to undo.")
NOT_NOW = {
    Asked.STARTER: gettext_noop("First choose your starting character."),
    Asked.STARTER_HOUSE: gettext_noop("First choose a house for your starting character."),
    Asked.WAY: gettext_noop("First choose your Way of Life for this month."),
    Asked.ACTION: gettext_noop("First take income or hire a card."),
    Asked.HIRE_HOUSE: gettext_noop("First choose a house for the card that you are hiring."),
    Asked.MOVE: gettext_noop("Now choose the square to move to."),
    Asked.DEAL: gettext_noop("You have moved. Now deal at your square, or end your turn."),
    Asked.GROW: gettext_noop("First choose one of your cards to grow."),
    Asked.SWAP_FIRST: gettext_noop("First choose two cards to swap."),
    Asked.SWAP_SECOND: gettext_noop("First choose the second card to swap."),
    Asked.BUILDING: gettext_noop("First choose what to build."),
    Asked.BUILDING_HOUSE: gettext_noop("First choose a house for your building."),
    Asked.STARVE: gettext_noop("You are short of rice. First choose a card to let go."),
    Asked.CONFIRM: gettext_noop("All that is left is to confirm your choice, or undo it."),
    Asked.OVER: gettext_noop("The game is over."),
}

NO_FLEX = gettext_noop("The 1–4 slot is only for games of four players.")
SLOT_TAKEN = gettext_noop("Another player has already claimed that slot this month.")
FLEX_SKIPS = gettext_noop("The 1–4 slot has no income or hiring. Choose the square to move to.")
NOT_ON_OFFER = gettext_noop("That card is not on offer now.")
NO_KOBUN = gettext_noop("All four of your kobun are busy. One comes back when a card retires.")
HIRING_COSTS = gettext_noop("Hiring costs %(cost)s mon, and you have %(held)s.")
HIRING_COSTS_WITH_COINS = gettext_noop(
    "Hiring costs %(cost)s mon, and you have %(held)s with the coins on the card."
)
CORNER_COSTS = gettext_noop(
    "A corner house costs %(cost)s mon extra, and you would have %(held)s to pay it with."
)
HOUSE_TAKEN = gettext_noop("That house is taken.")
STARTERS_AT_EDGE = gettext_noop("A starting character goes in an end house: A1, B1, C1 or D1.")

TOO_FEW_SANDALS = gettext_noop(
    "That is %(steps)s steps away. Sandals needed: %(cost)s, and you have %(held)s."
)
NO_LAPS = gettext_noop("There are no laps at New Year.")

SHOP_DONE = gettext_noop("You have already dealt with this shop this turn.")
NOT_FOR_SALE = gettext_noop("This shop does not have that for sale.")
ONE_FISH = gettext_noop("You may buy only one fish a season.")
VISIT_DONE = gettext_noop("You may visit only one card a turn.")
TOO_FAR = gettext_noop("That house is beside square %(there)s, and you are on square %(here)s.")
HOUSE_EMPTY = gettext_noop("That house is empty.")
IS_A_BUILDING = gettext_noop("That is a building, and this needs an occupation card.")
NOT_YOURS = gettext_noop("That card is not yours.")
COSTS = {
    "iki": gettext_noop("That costs %(cost)s IKI, and you have %(held)s."),
    "mon": gettext_noop("That costs %(cost)s mon, and you have %(held)s."),
    "rice": gettext_noop("That costs %(cost)s rice, and you have %(held)s."),
    "sandals": gettext_noop("Sandals needed for that: %(cost)s, and you have %(held)s."),
    "lumber": gettext_noop("That costs %(cost)s lumber, and you have %(held)s."),
    "koban": gettext_noop("That costs %(cost)s koban, and you have %(held)s."),
}
GIVES_NOTHING = gettext_noop("You have none of what this deal counts, so it would give nothing.")
NO_GROWTH = gettext_noop("Cards do not grow at New Year.")
NOTHING_TO_GROW = gettext_noop("You have no card on the board to grow.")
NOTHING_TO_SWAP = gettext_noop("A swap needs two occupation cards on the board.")
SAME_CARD = gettext_noop("You have already picked that card. Choose another to swap it with.")
ALL_BUILT = gettext_noop("Every building has been built.")
CANNOT_BUILD = gettext_noop(
    "Building takes lumber and koban, and your %(lumber)s lumber and %(koban)s koban "
    "are not enough for any building."
)
ALREADY_BUILT = gettext_noop("That building is not on offer. Each is built only once.")
