"""Fair play: the site's engine stays out of games that count."""

from django.utils.translation import gettext as _

from games.matches.models import Match
from games.rules.okiya.game import fingerprint
from games.rules.okiya.position import Position
from okiya_site.common.refusals import NotYours


def is_guarded(position: Position) -> bool:
    return Match.objects.guarding(fingerprint(position)).exists()


def check_free(position: Position) -> None:
    if is_guarded(position):
        raise NotYours(
            _("This layout is being played in a match right now. Come back when it is over.")
        )
