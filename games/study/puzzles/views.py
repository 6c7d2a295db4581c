from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.requests import is_partial
from games.rules.okiya.garden import CELL_NAMES
from games.study.guard import check_free
from games.study.puzzles import choosing, services, standings
from games.study.puzzles.forms import MoveForm, SceneForm
from games.study.puzzles.logbooks import logbook, note_opening
from games.study.puzzles.models import Puzzle
from games.study.puzzles.scenes import Scene
from okiya_site.common.refusals import Invalid, Refusal


@never_cache
@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    return _go_to(request, logbook(request).next_puzzle())


@never_cache
@require_safe
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    if puzzle := choosing.daily(timezone.localdate()):
        note_opening(request, puzzle)
    return _go_to(request, puzzle)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle_page(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, pk=puzzle_id)
    try:
        check_free(puzzle.start)
    except Refusal as refusal:
        context = {"puzzle": puzzle, "refusal": refusal}
        page = render(request, "study/puzzles/withheld.html", context)
        if is_partial(request):
            page["HX-Refresh"] = "true"
        return page
    if request.method != "POST":
        note_opening(request, puzzle)
        return _show(request, puzzle, SceneForm(request.GET))
    try:
        return redirect(reverse("puzzle", args=[puzzle.pk], query=_act(request, puzzle)))
    except Refusal as refusal:
        return _show(request, puzzle, SceneForm(request.POST), str(refusal))


def _go_to(request: HttpRequest, puzzle: Puzzle | None) -> HttpResponse:
    return redirect(puzzle) if puzzle else render(request, "study/puzzles/none.html")


def _act(request: HttpRequest, puzzle: Puzzle) -> dict[str, int | str]:
    """Returns the scene to show next. A retry keeps its whole state there."""
    if "give_up" in request.POST:
        with logbook(request).write(puzzle) as attempt:
            services.give_up(attempt)
        return {"ply": 2 * attempt.step + 1}
    if not (form := MoveForm(request.POST)).is_valid():
        raise Invalid(_("Choose a tile."))
    step, move = form.cleaned_data["step"], form.cleaned_data["move"]
    with logbook(request).write(puzzle) as attempt:
        if attempt.is_open:
            services.play(attempt, step, move)
            return {}
    cell = services.legal_move(puzzle, step, move)
    if cell == puzzle.line[2 * step]:
        return {"step": step + 1}
    return {"step": step, "mistake": CELL_NAMES[cell]}


def _show(
    request: HttpRequest, puzzle: Puzzle, asked: SceneForm, refusal: str = ""
) -> HttpResponse:
    attempt = logbook(request).read(puzzle)
    player = request.user if isinstance(request.user, User) else None
    context = {
        "puzzle": puzzle,
        "attempt": attempt,
        "scene": Scene.of(attempt, **(asked.cleaned_data if asked.is_valid() else {})),
        "standing": player and standings.standing_of(player, pending=attempt.day),
        "today": timezone.localdate(),
        "refusal": refusal,
    }
    if is_partial(request):  # htmx swaps in no error page
        return render(request, "study/puzzles/_display.html", context)
    return render(request, "study/puzzles/puzzle.html", context, status=422 if refusal else 200)
