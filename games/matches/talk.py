"""The views of a match's chat and notes."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import is_partial
from games.matches import chat
from games.matches.models import Match, Seat
from games.matches.refusals import Refusal


def context(seat: Seat) -> dict[str, object]:
    return {
        "seat": seat,
        "lines": chat.lines_for(seat),
        "silent_because": chat.why_silent(seat),
        "max_line": chat.MAX_LINE,
        "max_note": chat.MAX_NOTE,
    }


@login_required
@never_cache
def lines(request: HttpRequest, match_id: int) -> HttpResponse:
    """The chat. A post has `text` to say, or `mute`."""
    seat, problem = _own_seat(request, match_id), None
    if "mute" in request.POST:
        chat.mute(seat=seat, muted=request.POST["mute"] == "on")
    elif request.method == "POST":
        try:
            chat.say(seat=seat, text=request.POST.get("text", ""))
        except Refusal as refusal:
            problem = str(refusal)
    return _reply(request, seat, "matches/_lines.html", problem)


@require_POST
@login_required
def note(request: HttpRequest, match_id: int) -> HttpResponse:
    seat, problem = _own_seat(request, match_id), None
    try:
        chat.keep_note(seat=seat, text=request.POST.get("note", ""))
    except Refusal as refusal:
        problem = str(refusal)
    return _reply(request, seat, "matches/_note_status.html", problem)


def _own_seat(request: HttpRequest, match_id: int) -> Seat:
    if not (seat := get_object_or_404(Match, pk=match_id).seat_of(request.user.pk)):
        raise Http404
    return seat


def _reply(request: HttpRequest, seat: Seat, partial: str, problem: str | None) -> HttpResponse:
    if is_partial(request):
        return render(request, partial, {"talk": context(seat), "problem": problem})
    if problem:
        messages.error(request, problem)
    return redirect(seat.match)
