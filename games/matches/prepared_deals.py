"""Set-ups that take a search to find, such as level deals, are found by a worker beforehand."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.matches.models import Prepared
from games.rules import searches
from games.rules.game import GAMES, Game
from okiya_site.common import process_pool
from okiya_site.common.refusals import TooLate

SIZE = 50
AT_A_TIME = 5


def take(game: Game[Any], options: Mapping[str, str]) -> str | None:
    """What these options need from stock, if anything. Call it in the match's transaction."""
    if not (kind := game.needs_prepared(options)):
        return None
    shelf = Prepared.objects.filter(game=game.slug, kind=kind).order_by("pk")
    if not (item := shelf.select_for_update(skip_locked=True).first()):
        raise TooLate(_("No fair layout is ready yet. Try again in a few seconds."))
    item.delete()
    return item.text


def refill() -> None:
    for game in GAMES.values():
        for kind in game.prepares:
            missing = SIZE - Prepared.objects.filter(game=game.slug, kind=kind).count()
            for _each in range(min(missing, AT_A_TIME)):
                text = process_pool.slow.run(searches.prepare, game, kind)
                Prepared.objects.create(game=game.slug, kind=kind, text=text)
