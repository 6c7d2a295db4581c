"""The page on which a player plans ahead. It is a board of its own, apart from the match's."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from accounts.requests import is_partial
from games.matches import services
from games.matches.conditional import editing
from games.matches.conditional.display import Draft
from games.matches.conditional.lines import Line
from games.matches.models import Match, Seat
from games.matches.views.shortcuts import own_seat_or_404
from okiya_site.common.refusals import Invalid, Refusal


class LineField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, max_length=500)

    def clean(self, value: object) -> Line:
        return str(super().clean(value)).split()


class DraftForm(forms.Form):
    """The line on the board, and the match as it was when the page was drawn."""

    step = forms.IntegerField(required=False)
    version = forms.IntegerField(required=False)
    line = LineField()
    move = LineField()  # one more for the line
    remove = LineField()
    replace = forms.BooleanField(required=False)
    action = forms.CharField(required=False)


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest, match_id: int) -> HttpResponse:
    """The board with a line on it. A post saves that line, plays its first move, or removes any."""
    seat = own_seat_or_404(match_id, request.user.pk)
    form = DraftForm(request.POST if request.method == "POST" else request.GET)
    if not (seat.match.allows_conditional_moves and form.is_valid()):
        raise Http404
    sent, done, problem = form.cleaned_data, "", ""
    line = sent["line"] + sent["move"]
    if request.method == "POST":
        try:
            line, done = _act(seat, **sent)
        except Refusal as refusal:
            problem = str(refusal)
        seat = own_seat_or_404(match_id, request.user.pk)
        if sent["action"] == "play" and not problem:
            return _leave(request, seat.match)
    if not seat.match.is_playing:
        return _leave(request, seat.match)

    draft = Draft(seat, sent["step"], line)
    context = {"draft": draft, "done": done, "problem": problem or draft.mistake}
    if is_partial(request):
        if request.GET.get("shown") == draft.fingerprint:  # it was nudged for something else
            return HttpResponse(status=204)
        return render(request, "matches/conditional/_display.html", context)
    if request.method == "POST":
        messages.add_message(request, messages.ERROR if problem else messages.INFO, problem or done)
        return redirect(draft.address)
    return render(request, "matches/conditional/plan.html", context)


def _act(
    seat: Seat,
    *,
    action: str,
    version: int | None,
    line: Line,
    remove: Line,
    replace: bool,
    **_others: object,
) -> tuple[Line, str]:
    """Return the line to show next, and what to say."""
    match_id, player_id = seat.match_id, seat.player_id
    if action == "clear":
        editing.replace_all(match_id=match_id, player_id=player_id, version=None, new=[])
        return [], _("All your plans are removed.")
    if version is None or not (remove or (line and action in ("save", "play"))):
        raise Invalid(_("That is not a plan."))
    if remove:
        editing.remove(match_id=match_id, player_id=player_id, version=version, line=remove)
        return remove, _("Removed. To keep it after all, save it again.")
    if action == "save" or len(line) > 1:
        editing.add(
            match_id=match_id, player_id=player_id, version=version, line=line, replace=replace
        )
    if action == "play":
        services.play(match_id=match_id, player_id=player_id, version=version, move=line[0])
    if seat == seat.match.mover:
        return [], _("Saved. It is still your turn: you make the first move yourself.")
    return [], _("Saved. Add another plan, or go back to the match.")


def _leave(request: HttpRequest, match: Match) -> HttpResponse:
    if is_partial(request):
        return HttpResponseClientRedirect(match.get_absolute_url())
    return redirect(match)
