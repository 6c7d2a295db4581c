from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from games.ladder.standings import CENSUS_MINUTES, EXACT_RANKS
from games.lobby.guests import player_or_guest
from games.lobby.views.redirects import go_to
from games.study.quiz import leaderboard, services, showing, topics, translating
from games.study.quiz.forms import StepForm
from games.study.quiz.models import Lifeline, Round
from okiya_site.common.refusals import Invalid, Refusal


def quiz(request: HttpRequest) -> HttpResponse:
    player = request.user if isinstance(request.user, User) else None
    all_time = request.GET.get("period") == leaderboard.ALL_TIME
    period = leaderboard.ALL_TIME if all_time else leaderboard.this_week()
    unfinished = player.quiz_rounds.filter(finished=False) if player else []
    context = {
        "topics": topics.offered(),
        "unfinished": {round_.topic for round_ in unfinished},
        "all_time": all_time,
        "standings": leaderboard.standings(period, player),
        "own_points": player and leaderboard.points_of(player, leaderboard.ALL_TIME),
        "points": services.POINTS,
        "exact_ranks": EXACT_RANKS,
        "census_minutes": CENSUS_MINUTES,
    }
    return render(request, "study/quiz/quiz.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    try:
        player = player_or_guest(request)
        return redirect(services.start(player=player, topic=request.POST.get("topic", "")))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("quiz")


@never_cache
def play(request: HttpRequest, pk: int) -> HttpResponse:
    if not isinstance(request.user, User):
        return go_to(request, "quiz")
    refused = ""
    if request.method == "POST":
        try:
            _step(request.user, StepForm(request.POST))
            return redirect("quiz_round", pk)
        except Refusal as refusal:
            refused = str(refusal)
    return _page(request, get_object_or_404(request.user.quiz_rounds, pk=pk), refused)


def _step(player: User, form: StepForm) -> None:
    if not form.is_valid():
        raise Invalid(_("Choose one of the answers shown."))
    turn_id, place, lifeline = (form.cleaned_data[name] for name in ("turn", "answer", "lifeline"))
    if place is not None:
        services.answer(player=player, turn_id=turn_id, place=place)
    elif lifeline:
        services.use_lifeline(player=player, turn_id=turn_id, lifeline=Lifeline(lifeline))
    else:
        services.go_on(player=player, turn_id=turn_id)


def _page(request: HttpRequest, round_: Round, refused: str) -> HttpResponse:
    turns = list(round_.turns.all())
    words = translating.wording(turns[-1])
    context = {
        "round": round_,
        "title": topics.title_of(round_),
        "recap": [(turn, translating.wording(turn)) for turn in turns if round_.finished],
        "turns": turns,
        "to_come": range(round_.length - len(turns)),
        "right": sum(turn.is_right for turn in turns),
        "points": sum(turn.points for turn in turns),
        "refused": refused,
        "turn": turns[-1],
        "words": words,
        "options": showing.options(turns[-1], words.answers),
        "voters": sum(turns[-1].votes),
        "garden": showing.garden(turns[-1]),
        "lifelines": Lifeline.choices,
    }
    return render(request, "study/quiz/round.html", context)
