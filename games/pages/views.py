from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import social
from accounts.models import User
from accounts.requests import PlayerRequest, is_member, is_partial
from games.competitions import listings as competitions
from games.ladder.ladders import DEFAULT_LADDER, LADDERS, Ladder, Pace
from games.ladder.services import rating_of
from games.ladder.standings import ranked, standing_of, standings
from games.lobby import attendance
from games.lobby.models import Challenge
from games.lobby.rendering import Lists
from games.matches import vacations
from games.matches.views.shortcuts import match_or_404
from games.pages import app, results, running
from games.pages.graph import accuracy_graph, graph_of
from games.pages.inbox import Inbox
from games.rules.game import GAMES
from games.study.puzzles import standings as puzzles
from games.study.review.accuracy import accuracy_of

MATCHES_AT_HOME, MATCHES_A_PAGE = 10, 30  # of each list


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    """The home page, or for htmx only the player's matches and challenges."""
    if not isinstance(player := request.user, User):
        if is_partial(request):  # logged out in another tab
            return HttpResponseClientRefresh()
        return render(request, "pages/welcome.html", _ways_to_play(None))
    inbox = Inbox(request)
    context = _waiting_at_home(player, inbox)
    if is_partial(request):
        return _fingerprinted(inbox, render(request, "pages/_matches.html", context))
    context |= _ways_to_play(player) | {
        "offers_app": app.is_worth_offering(request, inbox),
        "recent": results.latest_results(player, 5),
        "competitions": competitions.current(player.pk)[: competitions.AT_HOME],
    }
    return render(request, "pages/home.html", context)


def _waiting_at_home(player: User, inbox: Inbox) -> dict[str, object]:
    """The inbox has counted each list, so an empty one is not read."""
    counts = inbox.counts
    urgent = counts["live"] + counts["your_turn"]
    context = {
        "inbox": inbox,
        "urgent_count": urgent,
        "vacation": vacations.current(player.pk),
    }
    if urgent:
        context["your_turn"] = list(running.your_turn(player.pk)[:MATCHES_AT_HOME])
    if counts["their_turn"]:
        context["their_turn"] = list(running.their_turn(player.pk)[:MATCHES_AT_HOME])
    if counts["accepted"]:
        context["sent"] = (
            Challenge.objects.waiting().involving(player.pk, accepted=True).with_places()
        )
    if counts["search"]:
        context["searches"] = player.searches.filter(match=None, live=False)
    return context


def _ways_to_play(player: User | None) -> dict[str, object]:
    has_ratings = player and not player.is_guest
    established = set()
    if player and has_ratings:
        established = set(player.ratings.filter(provisional=False).values_list("ladder", flat=True))
    return {
        # Each with whether a match against a bot would be rated.
        "games": [
            (game, has_ratings and Ladder(game.slug, Pace.LIVE).slug not in established)
            for game in GAMES.values()
        ],
        "leaders": ranked(DEFAULT_LADDER, standings(DEFAULT_LADDER)[:5]),
        "lobby": Lists(player.pk if player else None),
    }


@login_required
@never_cache
def running_matches(request: PlayerRequest, theirs: bool = False) -> HttpResponse:
    """The whole of a list that the home page shows the beginning of."""
    listed = running.their_turn if theirs else running.your_turn
    inbox = Inbox(request)
    context = {"inbox": inbox, "fingerprint": inbox.fingerprint, "theirs": theirs}
    page = Paginator(listed(request.user.pk), MATCHES_A_PAGE).get_page(request.GET.get("page"))
    template = "pages/_running.html" if is_partial(request) else "pages/running.html"
    return _fingerprinted(inbox, render(request, template, context | {"page": page}))


@login_required
@require_safe
@never_cache
def live_row(request: PlayerRequest, match_id: int) -> HttpResponse:
    """A live match's moves nudge nobody, so its row in a list asks whether it is behind."""
    match = match_or_404(match_id)
    if not match.seat_of(request.user.pk):
        raise Http404
    # The end of a match does nudge, and the whole list is then fetched.
    if not match.is_playing or request.GET.get("revision") == str(match.revision):
        return HttpResponse(status=204)
    return render(request, "pages/_running_row.html", {"match": match})


@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    inbox = Inbox(request)
    for search in inbox.searches:
        attendance.keep_alive(search)
    return _fingerprinted(inbox, render(request, "pages/_inbox.html", {"inbox": inbox}))


def _fingerprinted(inbox: Inbox, response: HttpResponse) -> HttpResponse:
    """It goes in a header, so that js/site.js need not swap in a part that looks the same."""
    response["Fingerprint"] = inbox.fingerprint
    return response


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
    shunned = player.pk in social.shunned_by(viewer_id)
    context = {
        "player": player,
        "real_name": player.shown_real_name if is_member(request) and not shunned else "",
        "bot": game and game.bot_named(player.username),
        "game": game,
        "ratings": [
            (ladder, rating, standing_of(ladder, player.pk), graph_of(rating))
            for ladder, rating in ratings.items()
            if rating.pk or ladder == DEFAULT_LADDER
        ],
        "trophies": competitions.trophies(player.pk)[: competitions.TROPHIES_SHOWN],
        "accuracy": accuracy,
        "accuracy_graph": accuracy and accuracy_graph(accuracy.history),
        "puzzles": puzzles.standing_of(player),
        "online": social.online().filter(pk=player.pk).exists(),
        "vacation": vacations.current(player.pk),
        "followed": player.followers.filter(by=viewer_id).exists(),
        "blocked": player.blockers.filter(by=viewer_id).exists(),
        "shunned": shunned,
        "following": viewer_id == player.pk and social.followed_by(player),
        "tally": results.tally(player),
        "versus": viewer_id and viewer_id != player.pk and results.head_to_head(viewer_id, player),
        "page": results.history(player, request.GET.get("page")),
    }
    return render(request, "pages/profile.html", context)
