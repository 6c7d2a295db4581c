from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import is_partial
from games.boards.okiya import Face
from games.rules.okiya.bots import BOTS
from games.rules.okiya.garden import CELL_NAMES
from games.study.lesson.attempt import Attempt
from games.study.lesson.steps import STEPS

NUMBERS = {str(number): number for number in range(1, len(STEPS) + 1)}
KEY = [Face(tile) for tile in (0, 5, 10, 15)]  # between them, every plant and symbol


@require_safe
@never_cache
def lesson(request: HttpRequest) -> HttpResponse:
    """The address holds the step, so nothing is stored."""
    if not (number := NUMBERS.get(request.GET.get("step", "1"))):
        raise Http404
    move = request.GET.get("move")
    attempt = Attempt(STEPS[number - 1], CELL_NAMES.index(move) if move in CELL_NAMES else None)
    context = {
        "attempt": attempt,
        "number": number,
        "steps": len(STEPS),
        "done": number if attempt.is_right else number - 1,
        "key": KEY,
        "bot": BOTS[0],
    }
    template = "_display.html" if is_partial(request) else "lesson.html"
    return render(request, f"study/lesson/{template}", context)
