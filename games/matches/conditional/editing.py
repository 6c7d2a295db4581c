"""Saving and removing a player's own lines.

Each change takes the match's lock, so a move finds a line either saved or not. None of them calls
`after_change`: the match is as it was, and nobody but this player may hear of it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.notifications import nudges
from games.matches import services
from games.matches.conditional import lines
from games.matches.conditional.lines import MAX_LINES, Line
from games.matches.errors import by_the_rules
from games.matches.models import ConditionalMoves, Seat
from okiya_site.common.refusals import Invalid, TooLate


def saved_by(seat: Seat) -> ConditionalMoves:
    """Return the seat's row, or an empty one. What is newer than `seat.match` is left out."""
    match = seat.match
    row = ConditionalMoves.objects.filter(seat=seat).first() or ConditionalMoves()
    if row.lines and match.terms.rules.load(row.state) != match.load():
        row.lines = []
    row.seat, row.state = seat, match.state
    row.played = [step for step in row.played if step <= match.steps]
    return row


def add(
    *, match_id: int, player_id: int | None, version: int, line: Line, replace: bool = False
) -> None:
    """Save one more line. Only with `replace` may it take the place of any that it contradicts."""
    with _editing(match_id, player_id, version) as row:
        line = _clean(row.seat, line)
        if not replace and any(lines.conflict(each, line) for each in row.lines):
            raise TooLate(_("You have saved a different reply meanwhile, so this was not saved."))
        row.lines = lines.with_line(row.lines, line)
        _check_number(row.lines)


def remove(*, match_id: int, player_id: int | None, version: int, line: Line) -> None:
    with _editing(match_id, player_id, version) as row:
        row.lines = [each for each in row.lines if each != line]


def replace_all(
    *, match_id: int, player_id: int | None, version: int | None, new: Sequence[Line]
) -> None:
    """Put these in place of all the player's lines. If one is refused, the old ones stay."""
    _check_number(new)
    with _editing(match_id, player_id, version) as row:
        row.lines = []
        for line in (_clean(row.seat, each) for each in new):
            if any(lines.conflict(each, line) for each in row.lines):
                raise Invalid(_("Two of the plans give different replies in the same position."))
            row.lines = lines.with_line(row.lines, line)


@contextmanager
def _editing(
    match_id: int, player_id: int | None, version: int | None
) -> Iterator[ConditionalMoves]:
    """`version` is that of the position where the lines start. With None, any will do."""
    with services.locked(match_id) as (match, _now):
        seat = services.own_seat(match, player_id)
        if not match.allows_conditional_moves:
            raise Invalid(_("Moves cannot be planned ahead in this match."))
        if version not in (None, match.version):
            raise TooLate(_("The board had changed, so your plans were not changed."))
        row = saved_by(seat)
        yield row
        row.save()
        nudges.nudge(seat.player_id)  # for their other tabs


def _clean(seat: Seat, line: Line) -> Line:
    with by_the_rules():
        return lines.clean(seat.match.terms.rules, seat.match.load(), seat.number, line)


def _check_number(some: Sequence[Line]) -> None:
    if len(some) > MAX_LINES:
        raise Invalid(_("You can save at most %d plans in a match.") % MAX_LINES)
