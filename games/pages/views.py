from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts import social
from accounts.models import User
from accounts.requests import is_partial
from games.ladder.ladders import DEFAULT_LADDER, LADDERS, Ladder, Pace
from games.ladder.services import rating_of
from games.ladder.standings import ranked, standing_of, standings
from games.lobby.models import Challenge
from games.lobby.rendering import Lists
from games.matches import vacations
from games.matches.models import Match
from games.pages import results
from games.pages.graph import accuracy_graph, graph_of
from games.rules.game import GAMES
from games.study.puzzles import standings as puzzles
from games.study.review.accuracy import accuracy_of


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "games": [(game, _is_rated_against_bots(request, game.slug)) for game in GAMES.values()],
        "leaders": ranked(DEFAULT_LADDER, standings(DEFAULT_LADDER)[:5]),
        "lobby": Lists(request.user.pk),
    }
    if not isinstance(player := request.user, User):
        if is_partial(request):  # logged out in another tab
            return HttpResponseClientRefresh()
        return render(request, "pages/welcome.html", context)
    running = list(Match.objects.being_played_by(player.pk).with_seats().by_deadline())
    # A live match cannot wait, whoever's turn it is.
    urgent = [each for each in running if each.terms.is_live or each.waiting_for_id == player.pk]
    context |= {
        "your_turn": urgent,
        "their_turn": [each for each in running if each not in urgent],
        "sent": Challenge.objects.waiting().filter(challenger=player).with_places(),
        "searches": player.searches.filter(match=None, live=False),
        "vacation": vacations.current(player.pk),
        "recent": results.latest_results(player, 5),
    }
    return render(
        request, "pages/_matches.html" if is_partial(request) else "pages/home.html", context
    )


def _is_rated_against_bots(request: HttpRequest, game: str) -> bool:
    player = request.user
    if not isinstance(player, User) or player.is_guest:
        return False
    return rating_of(player, Ladder(game, Pace.LIVE)).provisional


@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/_inbox.html")


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    viewer_id = request.user.pk
    game = next((each for each in GAMES.values() if each.bot_named(player.username)), None)
    ratings = (
        {}
        if player.is_bot or player.is_guest
        else {each: rating_of(player, each) for each in LADDERS.values()}
    )
    accuracy = accuracy_of(player)
    context = {
        "player": player,
        "bot": game and game.bot_named(player.username),
        "game": game,
        "ratings": [
            (ladder, rating, standing_of(ladder, player.pk), graph_of(rating))
            for ladder, rating in ratings.items()
            if rating.pk or ladder == DEFAULT_LADDER
        ],
        "accuracy": accuracy,
        "accuracy_graph": accuracy and accuracy_graph(accuracy.history),
        "puzzles": puzzles.standing_of(player),
        "online": social.online().filter(pk=player.pk).exists(),
        "vacation": vacations.current(player.pk),
        "followed": player.followers.filter(by=viewer_id).exists(),
        "blocked": player.blockers.filter(by=viewer_id).exists(),
        "shunned": player.pk in social.shunned_by(viewer_id),
        "following": viewer_id == player.pk and social.followed_by(player),
        "tally": results.tally(player),
        "versus": viewer_id and viewer_id != player.pk and results.head_to_head(viewer_id, player),
        "page": results.history(player, request.GET.get("page")),
    }
    return render(request, "pages/profile.html", context)
