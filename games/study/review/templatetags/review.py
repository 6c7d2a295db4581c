from django import template

from games.boards.okiya import Board
from games.study.review import services
from games.study.review.replay import Replay

register = template.Library()


@register.simple_tag
def okiya_review(board: Board) -> Replay | None:
    return Replay(board) if services.is_reviewable(board.display.match) else None
