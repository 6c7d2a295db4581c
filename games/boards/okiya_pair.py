"""What is at stake in a pair of Okiya games, in words. None of it comes from the solver."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.okiya.pair import DRAW, WIN, Chase
from games.rules.okiya.series import Duel, Series


def goal(series: Series, names: Sequence[str], viewer: int | None) -> str:
    """What the game must achieve, for the player in the `viewer` seat or for a spectator."""
    if series.is_over:
        return _verdict(series, names)
    if len(series.duels) == 1:
        return _(
            "Each player goes first once. "
            "If they win one game each, the win with more tiles left decides."
        )
    leader = series.duels[0].winner
    if leader is None:
        return _("Game 1 was a draw, so whoever wins this game wins the match.")
    chase, chaser = Chase.of(series.current.position, series.par), 1 - leader
    sentence = (
        _to_the_chaser(chase) if viewer == chaser else _of_the_chaser(chase, viewer == leader)
    )
    words = {"chaser": names[chaser], "leader": names[leader]}
    return sentence % (words | {"win": chase.to_win, "draw": chase.to_draw})


def half_time(first: Duel, names: Sequence[str]) -> str:
    """What follows the first game."""
    tiles = first.position.tiles_left
    if first.winner is None:
        sentence = _("Game 2 has the same layout, but looks new. %(opener)s goes first.")
    else:
        sentence = ngettext(
            "That win left %(tiles)d tile. "
            "Game 2 has the same layout, but looks new. %(opener)s goes first.",
            "That win left %(tiles)d tiles. "
            "Game 2 has the same layout, but looks new. %(opener)s goes first.",
            tiles,
        )
    return sentence % {"tiles": tiles, "opener": names[1 - first.opener]}


def _to_the_chaser(chase: Chase) -> str:
    if chase.best_result == WIN:
        return ngettext(
            "To win the match, win with at least %(win)d tile left. With %(draw)d, it is a draw.",
            "To win the match, win with at least %(win)d tiles left. With %(draw)d, it is a draw.",
            chase.to_win,
        )
    if chase.best_result == DRAW:
        return ngettext(
            "Win with %(draw)d tile left to draw the match. Otherwise %(leader)s wins it.",
            "Win with %(draw)d tiles left to draw the match. Otherwise %(leader)s wins it.",
            chase.to_draw,
        )
    return _("Too few tiles are left for you to catch up, even if you win this game.")


def _of_the_chaser(chase: Chase, to_the_leader: bool) -> str:
    if chase.best_result == WIN and to_the_leader:
        return ngettext(
            "You win the match unless %(chaser)s wins with at least %(draw)d tile left. "
            "With exactly %(draw)d, it is a draw.",
            "You win the match unless %(chaser)s wins with at least %(draw)d tiles left. "
            "With exactly %(draw)d, it is a draw.",
            chase.to_draw,
        )
    if chase.best_result == WIN:
        return ngettext(
            "%(chaser)s must win with at least %(win)d tile left to win the match. "
            "With %(draw)d, it is a draw.",
            "%(chaser)s must win with at least %(win)d tiles left to win the match. "
            "With %(draw)d, it is a draw.",
            chase.to_win,
        )
    if chase.best_result == DRAW and to_the_leader:
        return ngettext(
            "You win the match unless %(chaser)s wins with %(draw)d tile left, for a draw.",
            "You win the match unless %(chaser)s wins with %(draw)d tiles left, for a draw.",
            chase.to_draw,
        )
    if chase.best_result == DRAW:
        return ngettext(
            "%(chaser)s must win with %(draw)d tile left to draw the match.",
            "%(chaser)s must win with %(draw)d tiles left to draw the match.",
            chase.to_draw,
        )
    if to_the_leader:  # who would still lose it all by leaving
        return _("%(chaser)s can no longer catch up. Finish this game, and the match is yours.")
    return _("%(chaser)s can no longer catch up. %(leader)s only needs to finish this game.")


def _verdict(series: Series, names: Sequence[str]) -> str:
    wins = [duel for duel in series.duels if duel.winner is not None]
    if not wins:
        return _("Both games were draws.")
    fewer, more = (pick(duel.position.tiles_left for duel in wins) for pick in (min, max))
    if series.winner is None:
        sentence = ngettext(
            "They won a game each, and both wins left %d tile.",
            "They won a game each, and both wins left %d tiles.",
            more,
        )
        return sentence % more
    if len(wins) == 1:
        sentence = _("%(winner)s won one game, and the other was a draw.")
    elif wins[0].winner == wins[1].winner:
        sentence = _("%(winner)s won both games.")
    else:
        sentence = _("They won a game each, but %(winner)s left more tiles: %(more)d to %(fewer)d.")
    return sentence % {"winner": names[series.winner], "more": more, "fewer": fewer}
