from typing import Any

from django import template
from django.utils.translation import gettext as _

from games.boards import okiya
from games.matches.table import Table
from games.rules.okiya.position import Position
from games.rules.okiya.series import Duel

register = template.Library()


@register.simple_tag
def okiya_board(table: Table) -> okiya.Board:
    return okiya.Board(table)


@register.inclusion_tag("boards/okiya/_picture.html")
def okiya_diagram(position: str, description: str, plain: bool = False) -> dict[str, Any]:
    """A position as an illustration. It is played through the rules, so it cannot mislead."""
    rows = okiya.rows(Duel(0, Position.parse(position)), [_("Red"), _("Blue")])
    return {"rows": rows, "description": description, "plain": plain}
