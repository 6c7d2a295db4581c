"""Following the saved lines as a match goes on. `services` calls this under the match's lock."""

from collections.abc import Iterator

from games.matches import notifications
from games.matches.conditional import lines
from games.matches.models import ConditionalMoves, Match, Seat


def due(match: Match, moved: Seat | None) -> Iterator[tuple[Seat, str]]:
    """After a move, yield each reply that was saved for it. The caller plays it before the next.

    `moved` is the seat whose player made that move themselves, if one did. A reply may be answered
    by the other player's lines in turn. When no more is due, the players are told.
    """
    if not match.allows_conditional_moves:
        return
    saved = {row.seat_id: row for row in ConditionalMoves.objects.filter(seat__in=match.seats)}
    if moved and moved.pk in saved:
        saved[moved.pk].played = []
    answered: dict[Seat, lines.Line] = {}
    offered_a_draw = {seat for seat in match.seats if any(s.offers_draw for s in seat.opponents)}
    while True:
        last_moves = {seat_id: _advance(row, match) for seat_id, row in saved.items()}
        seat = match.mover
        if not (seat and seat.pk in saved and saved[seat.pk].lines and _may_move(seat)):
            break
        row = saved[seat.pk]
        reply = row.lines[0][0]  # lines that agree so far agree on the reply
        row.played.append(match.steps + 1)
        answered.setdefault(seat, []).extend([last_moves[seat.pk], reply])
        yield seat, reply

    if moved and moved.pk in saved and not answered:
        saved[moved.pk].missed = False  # they left their own line, and open the next game
    for row in saved.values():
        if row.lines or row.played or row.missed:
            row.save()
        else:
            row.delete()
    for seat, moves in answered.items():
        declined = seat in offered_a_draw and match.is_playing
        notifications.conditional_moves_played(seat, moves, declined_draw=declined)


def drop_lines(match: Match) -> None:
    """The match is over. What was played stays, for the player who comes back to see the end."""
    if match.allows_conditional_moves:
        ConditionalMoves.objects.filter(seat__in=match.seats).update(lines=[])


def forget(match: Match) -> None:
    """Moves have been taken back, so neither the lines nor the note of what was played holds."""
    if match.allows_conditional_moves:
        ConditionalMoves.objects.filter(seat__in=match.seats).delete()


def _advance(row: ConditionalMoves, match: Match) -> str:
    """Keep the rest of each line that began with the move just played, and return that move."""
    game = match.terms.rules
    move = row.lines and lines.move_between(game, game.load(row.state), match.load())
    rest = lines.after(row.lines, [move]) if move else []
    is_to_move = bool(match.mover and match.mover.pk == row.seat_id)
    row.missed = is_to_move and bool(row.lines) and not rest
    row.lines, row.state = rest, match.state
    return move or ""


def _may_move(seat: Seat) -> bool:
    return seat.player.is_active and not seat.match.is_bots_turn
