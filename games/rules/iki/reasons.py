"""What a player is told about a move that cannot be made."""

from games.rules.errors import gettext_noop
from games.rules.iki.state import Asked

NOT_A_MOVE = gettext_noop("That is not a move in IKI.")
NOTHING_TO_UNDO = gettext_noop("There is nothing to undo.")
NOT_NOW = {
    Asked.STARTER: gettext_noop("Choose your first card before anything else."),
    Asked.STARTER_HOUSE: gettext_noop("First choose a house for your card."),
    Asked.WAY: gettext_noop("First choose how far to walk this month."),
    Asked.ACTION: gettext_noop("First take income or hire a card."),
    Asked.HIRE_HOUSE: gettext_noop("First choose a house for the card that you are hiring."),
    Asked.MOVE: gettext_noop("Now choose the shop to walk to."),
    Asked.DEAL: gettext_noop("You have walked. Now use the shop or a card, or end your turn."),
    Asked.GROW: gettext_noop("First choose one of your cards to level up."),
    Asked.SWAP_FIRST: gettext_noop("First choose two cards to swap."),
    Asked.SWAP_SECOND: gettext_noop("First choose the second card to swap."),
    Asked.BUILDING: gettext_noop("First choose what to build."),
    Asked.BUILDING_HOUSE: gettext_noop("First choose a house for your building."),
    Asked.STARVE: gettext_noop("You are short of rice. First choose a card to give up."),
    Asked.CONFIRM: gettext_noop("All that is left is to confirm your choice, or undo it."),
    Asked.OVER: gettext_noop("The game is over."),
}

NO_FLEX = gettext_noop("You can choose 1–4 steps only in a game of four players.")
SLOT_TAKEN = gettext_noop("Another player has already chosen that many steps this month.")
FLEX_SKIPS = gettext_noop("With 1–4 steps there is no income or hiring. Choose where to walk.")
NOT_ON_OFFER = gettext_noop("That card is not on offer now.")
NO_KOBUN = gettext_noop("All four of your workers are busy. One comes back when a card retires.")
CORNER_COSTS = gettext_noop("A corner house costs %(cost)s mon extra. You are %(short)s mon short.")
HOUSE_TAKEN = gettext_noop("That house is taken.")
STARTERS_AT_EDGE = gettext_noop("Your first card goes in an end house, at the edge of the street.")

TOO_FEW_SANDALS = gettext_noop(
    "That is %(steps)s steps away. Sandals needed: %(cost)s. You have %(held)s."
)
NO_LAPS = gettext_noop("At New Year you go straight to a shop, not round the street.")

SHOP_DONE = gettext_noop("You have already used this shop this turn.")
TOBACCO_APART = gettext_noop("To have both, buy one straight after the other.")
NOT_FOR_SALE = gettext_noop("This shop does not have that for sale.")
ONE_FISH = gettext_noop("You may buy only one fish a season.")
VISIT_DONE = gettext_noop("You may use only one card a turn.")
TOO_FAR = gettext_noop("That house is not beside the shop where you stand.")
HOUSE_EMPTY = gettext_noop("That house is empty.")
IS_A_BUILDING = gettext_noop("That is a building. Choose a card instead.")
NOT_YOURS = gettext_noop("That card is not yours.")
COSTS = {
    "iki": gettext_noop("You are %(short)s IKI short."),
    "mon": gettext_noop("You are %(short)s mon short."),
    "rice": gettext_noop("You are %(short)s rice short."),
    "sandals": gettext_noop("You have too few sandals."),
    "lumber": gettext_noop("You are %(short)s lumber short."),
    "koban": gettext_noop("You are %(short)s koban short."),
}
GIVES_NOTHING = gettext_noop("This would give you nothing at the moment.")
NO_GROWTH = gettext_noop("Cards do not level up at New Year.")
NOTHING_TO_GROW = gettext_noop("You have no card on the street to level up.")
NOTHING_TO_SWAP = gettext_noop("A swap needs two cards on the street.")
SAME_CARD = gettext_noop("You have already picked that card. Choose another to swap it with.")
ALL_BUILT = gettext_noop("Every building has been built.")
CANNOT_BUILD = gettext_noop("You have too little lumber or koban for any building.")
ALREADY_BUILT = gettext_noop("That building is not on offer. Each is built only once.")
