"""What the ways of learning all say alike."""

from django.utils.translation import gettext as _


def moves_to_win(tiles_left: int, left_at_the_end: int) -> int:
    """The N of "win in N": how many more tiles the winner takes."""
    return (tiles_left - left_at_the_end + 1) // 2


def steps(here: int, last: int) -> list[tuple[str, str, int]]:
    """The icon, label and destination of each button that steps through a line."""
    return [
        ("first", _("To the start"), 0),
        ("back", _("One move back"), max(here - 1, 0)),
        ("forward", _("One move forward"), min(here + 1, last)),
        ("last", _("To the latest move"), last),
    ]
