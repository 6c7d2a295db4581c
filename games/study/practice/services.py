"""Casual games against a bot: from any position, and with hints."""

from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.boards.okiya import Face
from games.lobby import eligibility, seating
from games.matches import services as matches
from games.matches.models import Match
from games.matches.terms import Terms, TimeControl
from games.rules.okiya import pair, solver
from games.rules.okiya.game import Okiya
from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import Position
from games.rules.okiya.series import Duel, Format, Series
from games.study.guard import check_free
from games.study.words import moves_to_win
from okiya_site.common.refusals import Invalid, NotYours

UNHURRIED = TimeControl(seconds=1800)


@dataclass(frozen=True)
class Hint:
    cell: str
    text: str


def check_playable(position: Position) -> None:
    if position.outcome:
        raise Invalid(_("That game is over. Go back a move to continue it."))
    check_free(position)


@transaction.atomic
def play_on(
    *,
    player: User,
    position: Position,
    bot: User,
    opener: int | None = None,
    seat: int | None = None,
) -> Match:
    """`opener` is the seat that moved first. The player takes `seat`, or the one to move."""
    check_playable(position)
    game, duel = Okiya(), Duel(position.to_move if opener is None else opener, position)
    seat = duel.seat_of(position.to_move) if seat is None else seat
    players = [bot, player] if seat else [player, bot]
    terms = Terms(
        game.slug, game.clean_options({"full_board": position.full_board}), UNHURRIED, False
    )
    seating.lock([player])
    # Pressing the button twice makes one match.
    stored = game.dump(Series(Format.SINGLE, (duel,)))
    for running in Match.objects.being_played_by(player.pk).of(bot.pk).filter(assisted=True):
        if running.state == stored and running.seats[seat].player_id == player.pk:
            return running
    eligibility.check_players(terms, players)
    deal = Series(Format.SINGLE, (replace(duel, position=replace(position, moves=())),))
    opening = matches.Opening(deal, [CELL_NAMES[cell] for cell in position.moves])
    return seating.start_match(terms, players, opening=opening)


def hint(*, match: Match, player_id: int | None) -> Hint:
    matches.check_may_be_helped(match, player_id)
    if not match.is_playing or match.waiting_for_id != player_id:
        raise NotYours(_("It is not your turn."))
    series: Series = match.load()
    position = series.current.position
    check_free(position)
    verdict = solver.solve(position)
    assert verdict.best is not None, "a running game has a move"
    Match.objects.filter(pk=match.pk).update(assisted=True)

    cell, turns = CELL_NAMES[verdict.best], moves_to_win(position.tiles_left, verdict.tiles_left)
    if verdict.winner is None:
        sentence = _("Take %(the_tile)s at %(cell)s: it leads to a draw.")
    elif verdict.winner != position.to_move:
        sentence = _("Take %(the_tile)s at %(cell)s: every move loses, but this lasts longest.")
    elif turns == 1:
        sentence = _("Take %(the_tile)s at %(cell)s: it wins at once.")
    else:
        sentence = ngettext(
            "Take %(the_tile)s at %(cell)s: it wins in %(turns)d move.",
            "Take %(the_tile)s at %(cell)s: it wins in %(turns)d moves.",
            turns,
        )
    words = Face(position.deal[verdict.best]).words | {"cell": cell, "turns": turns}
    text = sentence % words
    return Hint(cell, f"{text} {_for_the_match(position, series.par)}" if series.par else text)


def _for_the_match(position: Position, par: int) -> str:
    """In a pair's second game, a win may be too slow, and a loss slow enough."""
    return {
        pair.WIN: _("That wins the match."),
        pair.DRAW: _("That makes the match a draw."),
        pair.LOSS: _("You would still lose the match."),
    }[pair.result(solver.value(position), pair.par_to_move(position, par))]
