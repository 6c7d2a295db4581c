"""The views of a match's chat and notes."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import submissions
from accounts.requests import is_partial
from games.matches import chat
from games.matches.models import Seat
from games.matches.views.shortcuts import own_seat_or_404
from okiya_site.common.refusals import Refusal
from okiya_site.common.stale_forms import KeepsNewerValues


class NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """As it will be stored, so that a text that is sent twice is seen to be the same."""
        return chat.plain(value or "")


class NoteForm(KeepsNewerValues, forms.Form):
    note = NoteField(required=False)

    def __init__(self, seat: Seat, data: Any = None) -> None:
        super().__init__(data, initial={"note": seat.note})

    def conflict_message(self, name: str) -> str:
        return _("This note has been changed in another tab or on another device.")


def context(seat: Seat) -> dict[str, object]:
    return {
        "seat": seat,
        "fingerprint": chat.fingerprint(seat.match_id, seat.player_id),  # before the lines
        "others": chat.others_of(seat),
        "lines": chat.lines_for(seat),
        "silent_because": chat.why_silent(seat),
        "note_form": NoteForm(seat),
        "max_line": chat.MAX_LINE,
        "max_note": chat.MAX_NOTE,
    }


@login_required
@never_cache
def lines(request: HttpRequest, match_id: int) -> HttpResponse:
    """The chat. A post has `text` to say, or `mute`."""
    seat, text = own_seat_or_404(match_id, request.user.pk), request.POST.get("text", "")
    said, problem = None, None
    if "mute" in request.POST:
        chat.mute(seat=seat, muted=request.POST["mute"] == "on")
    elif request.method == "POST":
        try:
            said = chat.say(seat=seat, text=text)
        except Refusal as refusal:
            problem = str(refusal)
    response = _reply(
        request, seat, "matches/_lines.html", problem, title=_("Not sent"), text=chat.plain(text)
    )
    return submissions.acted(response, then=request.path) if said else response


@require_POST
@login_required
@never_cache
def note(request: HttpRequest, match_id: int) -> HttpResponse:
    seat, outcome, problem = own_seat_or_404(match_id, request.user.pk), "saved", None
    with transaction.atomic():
        # Locked, so that of two devices that save at once the second sees the first's text.
        seat.refresh_from_db(fields=["note"], from_queryset=Seat.objects.select_for_update())
        form = NoteForm(seat, request.POST)
        try:
            if form.is_valid():
                chat.keep_note(seat=seat, text=form.cleaned_data["note"])
            else:
                outcome, problem = "conflict", form.conflict_message("note")
        except Refusal as refusal:
            outcome, problem = "refused", str(refusal)
    shown = {"title": _("Not saved"), "form": form if problem else NoteForm(seat)}
    return _reply(request, seat, "matches/_note_status.html", problem, outcome=outcome, **shown)


def _reply(
    request: HttpRequest, seat: Seat, partial: str, problem: str | None, **more: object
) -> HttpResponse:
    if not (is_partial(request) or problem):
        return redirect(seat.match)
    template = partial if is_partial(request) else "matches/refused.html"
    talk = context(seat)
    response = render(request, template, {"seat": seat, "talk": talk, "problem": problem} | more)
    response["Fingerprint"] = str(talk["fingerprint"])
    return response
