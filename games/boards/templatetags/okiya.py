from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.boards import okiya
from games.boards.okiya_plan import PlanBoard, tile_taken
from games.matches.conditional.display import Draft
from games.matches.templatetags.fragments import rendered
from games.rules.okiya.position import Position
from games.rules.okiya.series import Duel

register = template.Library()
register.filter(tile_taken)


@register.simple_tag
def okiya_plots(rows: list[list[okiya.Plot]], playable: object) -> SafeString:
    """A loop in the template would cost more than all the rest of a move."""
    how, language = ("playable", bool(playable)), get_language()
    drawn = (
        "".join(rendered("boards/okiya/_plot.html", language, ("plot", plot), how) for plot in row)
        for row in rows
    )
    return mark_safe("".join(f'<div role="row">{row}</div>' for row in drawn))


@register.simple_tag
def okiya_moves(board: okiya.Board) -> SafeString:
    language = get_language()
    links = (rendered("boards/okiya/_move.html", language, ("move", m)) for m in board.move_links)
    return mark_safe("".join(links))


@register.simple_tag
def okiya_plan(draft: Draft) -> PlanBoard:
    return PlanBoard(draft)


@register.inclusion_tag("boards/okiya/_picture.html")
def okiya_diagram(position: str, description: str, plain: bool = False) -> dict[str, Any]:
    """A position as an illustration. It is played through the rules, so it cannot mislead."""
    rows = okiya.rows(Duel(0, Position.parse(position)), okiya.sides())
    return {"rows": rows, "description": description, "plain": plain}
