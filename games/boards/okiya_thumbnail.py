"""Okiya's garden in small."""

from django.utils.translation import gettext as _

from games.boards import okiya
from games.boards.thumbnails import Thumbnail
from games.rules.okiya.game import Okiya
from games.rules.okiya.series import Duel, Series

MARGIN, PITCH = 14, 95


def of_series(series: Series, names: tuple[str, ...]) -> Thumbnail:
    last_move = okiya.last_move(series.current, names) or _("No tile has been taken yet.")
    if Okiya().keeps_score(series):
        words = {"number": len(series.duels), "move": last_move}
        last_move = _("Game %(number)d: %(move)s") % words
    return of_duel(series.current)._replace(last_move=last_move)


def of_duel(duel: Duel) -> Thumbnail:
    plots = tuple(
        (MARGIN + PITCH * column, MARGIN + PITCH * row, plot.art, tuple(plot.marks.split()))
        for row, plots in enumerate(okiya.rows(duel, okiya.sides()))
        for column, plot in enumerate(plots)
    )
    return Thumbnail(Okiya.slug, "boards/okiya/thumbnail.svg", plots)
