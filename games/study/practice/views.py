from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import is_partial
from games.lobby import guests
from games.matches.errors import by_the_rules
from games.matches.models import Match
from games.rules.iki.game import Iki
from games.rules.okiya.bots import BOTS
from games.rules.okiya.position import FullBoard, Position
from games.study.practice import iki_hints, services
from okiya_site.common.refusals import Invalid, Refusal


class PlayOnForm(forms.Form):
    position = forms.CharField(max_length=200)
    full_board = forms.ChoiceField(choices=[(rule, rule) for rule in FullBoard], required=False)
    bot = forms.ChoiceField(choices=[(bot.name, bot.name) for bot in BOTS])
    opener = forms.IntegerField(min_value=0, max_value=1, required=False)
    seat = forms.IntegerField(min_value=0, max_value=1, required=False)


class HintForm(forms.Form):
    version = forms.IntegerField()
    is_waiting = forms.BooleanField(required=False)  # the page says so already


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    form = PlayOnForm(request.POST)
    try:
        if not form.is_valid():
            raise Invalid(_("Choose a position and a bot to play against."))
        given = form.cleaned_data
        with by_the_rules():
            position = Position.parse(given["position"], FullBoard(given["full_board"] or "draw"))
        services.check_playable(position)  # before a guest is made for nothing
        match = services.play_on(
            player=guests.player_or_guest(request),
            position=position,
            bot=User.objects.get(is_bot=True, username=given["bot"]),
            opener=given["opener"],
            seat=given["seat"],
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("learn")
    return redirect(match)


@require_POST
def hint(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if match.game == Iki.slug:
        return _iki_hint(request, match)
    try:
        found = services.hint(match=match, player_id=request.user.pk)
    except Refusal as refusal:
        found = services.Hint("", str(refusal))
    if is_partial(request):
        return render(request, "study/_hint.html", {"hint": found})
    messages.info(request, found.text)
    return redirect(match)


def _iki_hint(request: HttpRequest, match: Match) -> HttpResponse:
    form = HintForm(request.POST)
    given = form.cleaned_data if form.is_valid() else {}
    try:
        found = iki_hints.ask(match=match, player_id=request.user.pk, version=given.get("version"))
    except Refusal as refusal:
        found = iki_hints.Hint((), str(refusal))
    note = _first_hint_note(request, match) if not found or found.moves else ""
    if not is_partial(request):
        words = f"{found.text} {note}".strip() if found else _("Press Hint again in a moment.")
        messages.info(request, words)
        return redirect(match)
    if not found and given["is_waiting"]:
        return HttpResponse(status=204)
    return render(request, "study/_iki_hint.html", {"hint": found, "match": match, "note": note})


def _first_hint_note(request: HttpRequest, match: Match) -> str:
    """The answer comes to a later request than the one that makes the match a practice game."""
    position = [match.pk, match.version]
    if not match.assisted:
        request.session["first_iki_hint"] = position
    if request.session.get("first_iki_hint") != position:
        return ""
    return _("With a hint, this is a practice game: it won’t count as a win or a loss.")
