from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.notifications import notices
from accounts.requests import is_partial
from games.matches import arrivals, consumers, deadlines, rendering, replay, storage
from games.matches.models import Match
from games.matches.rendering import Display, Viewpoint
from games.matches.views import chat
from okiya_site.common.refusals import Refusal

RUNS_SCRIPTS = "scripts"  # a cookie, which js/summons.js sets


@require_safe
@never_cache
def match(request: HttpRequest, match_id: int) -> HttpResponse:
    """The match as it stands, or with `?step=N` as it stood after N moves.

    `?turn=N` is for links that know a turn, and would need a replay to find its step.
    """
    try:
        shown = storage.settled(match_id)
    except Match.DoesNotExist:
        raise Http404 from None
    # Only a script can tell whether its tab is hidden, so a browser that runs them reports itself.
    if shown.awaits_players and RUNS_SCRIPTS not in request.COOKIES:
        deadlines.see(request.user.pk, match_id, lasts=arrivals.FETCHED)
        shown = storage.settled(match_id)
    turn = _number(request, "turn")
    step = _number(request, "step") if turn is None else replay.step_of_turn(shown, turn)
    display = Display(shown, request.user.pk, step)
    if is_partial(request):
        return HttpResponse(display.render())
    if not shown.awaits_players:  # a call stands until the board is on screen
        notices.see_page(request.user.pk, request.path)
    context = {"display": display, "talk": display.seat and chat.context(display.seat)}
    return render(request, "matches/match.html", context)


@require_POST
def act(request: HttpRequest, match_id: int) -> HttpResponse:
    """For a page without a socket. Its script gets the socket's messages; a form, a redirect."""
    match = get_object_or_404(Match, pk=match_id)
    by_script = not request.accepts("text/html")
    replies: list[Any] = []
    try:
        consumers.perform(match_id, request.user.pk, request.POST)
    except Refusal as refusal:
        replies.append({"type": "refused", "reason": str(refusal)})
        if not by_script:
            messages.error(request, str(refusal))
    if not by_script:
        return redirect(match)
    return JsonResponse([*replies, _frame(request, match_id)], safe=False)


@require_safe
@never_cache
def poll(request: HttpRequest, match_id: int) -> HttpResponse:
    """The ping of a page without a socket: the time, and a frame if it is behind."""
    try:
        revision = deadlines.attend(match_id, request.user.pk)
    except Match.DoesNotExist:
        raise Http404 from None
    replies: list[Any] = [{"type": "pong", "now": timezone.now().timestamp() * 1000}]
    if revision != _number(request, "revision"):
        replies.append(_frame(request, match_id))
    return JsonResponse(replies, safe=False)


@require_POST
def seen(request: HttpRequest, match_id: int) -> HttpResponse:
    """A board that waits for its players is on screen, or with `hidden` no longer is."""
    match = get_object_or_404(Match, pk=match_id)
    lasts = timedelta() if "hidden" in request.POST else arrivals.ON_SCREEN
    deadlines.see(request.user.pk, match.pk, lasts=lasts)
    return HttpResponse(status=204)


@login_required
@never_cache
def next_waiting(request: HttpRequest) -> HttpResponse:
    if waiting := Match.objects.waiting_for(request.user.pk).first():
        return redirect(waiting)
    messages.info(request, _("No match is waiting for your move."))
    return redirect("home")


def _frame(request: HttpRequest, match_id: int) -> dict[str, object]:
    viewpoint = Viewpoint(request.user.pk, get_language() or settings.LANGUAGE_CODE)
    return rendering.frame(storage.settled(match_id), viewpoint).whole()


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if len(text) < 10 and text.isdecimal() else None
