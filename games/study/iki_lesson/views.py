from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import is_partial
from games.rules.iki.bots import KOZO
from games.study.iki_lesson import coach
from games.study.iki_lesson.board import LessonBoard
from games.study.iki_lesson.progress import Progress, retrace
from games.study.iki_lesson.steps import STEPS

NUMBERS = {str(number): number for number in range(1, len(STEPS) + 1)}


@require_safe
@never_cache
def lesson(request: HttpRequest) -> HttpResponse:
    """`at` holds the answers so far. From there, `move` gives one more, or `step` jumps."""
    trail, move, step = (request.GET.get(name, "") for name in ("at", "move", "step"))
    progress, mistake = retrace(trail), ""
    if progress.trail != trail or (step and step not in NUMBERS):
        mistake = _("That address is not part of the lesson, so here is the nearest step.")
    elif step:
        progress = progress.at_step(NUMBERS[step])
    elif move and (after := progress.after(move)):
        progress = after
    elif move:
        mistake = LessonBoard(progress).scene.press(move).why or coach.objection(progress, move)

    if progress.trail != trail and not mistake and not is_partial(request):
        return redirect(_address(progress))
    context = {
        "board": LessonBoard(progress),
        "progress": progress,
        "mistake": mistake,
        "address": _address(progress),
        "back": progress.before and _address(progress.before),
        "bot": KOZO,
    }
    template = "_display.html" if is_partial(request) else "lesson.html"
    return render(request, f"study/iki_lesson/{template}", context)


def _address(progress: Progress) -> str:
    return reverse("iki_lesson", query={"at": progress.trail} if progress.trail else None)
