"""The year. Months are numbered from 1, and the draft belongs to the first."""

from games.rules.iki.deck import Season

NEW_YEAR = 13
MONTHS = range(1, NEW_YEAR + 1)
CLOSINGS = 3, 6, 9, 12
FIRES = {5: 5, 8: 8, 11: 10}  # the month at whose end it comes, and its strength
CARDS_A_MONTH = 4
CARDS_A_SEASON = 3 * CARDS_A_MONTH
SEASONS = tuple(Season)


def season_of(month: int) -> Season:
    """New Year counts as winter, whose fish are still on sale."""
    return SEASONS[min((month - 1) // 3, 3)]


def next_closing(month: int) -> int | None:
    return next((closing for closing in CLOSINGS if closing >= month), None)


def next_fire(month: int) -> int | None:
    return next((fire for fire in FIRES if fire >= month), None)


def is_fire_near(month: int) -> bool:
    """Whether one comes at the end of this month or the next."""
    return month in FIRES or month + 1 in FIRES
