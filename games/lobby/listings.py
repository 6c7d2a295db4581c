"""What the lobby shows."""

from games.ladder.models import Rating
from games.lobby.models import Challenge
from games.matches.models import Match

SHOWN = 50


def open_challenges() -> list[tuple[Challenge, Rating]]:
    """The newest ones, each with its challenger's rating on that ladder."""
    listed = Challenge.objects.waiting().filter(listed=True).select_related("challenger")
    challenges = list(listed.order_by("-created_at")[:SHOWN])
    stored = Rating.objects.filter(player__in=[each.challenger_id for each in challenges])
    ratings = {(rating.player_id, rating.ladder): rating for rating in stored}
    return [
        (each, ratings.get((each.challenger_id, each.terms.ladder.slug), Rating()))
        for each in challenges
    ]


def matches_to_watch() -> list[Match]:
    return list(Match.objects.playing().live().with_seats().order_by("-id")[:10])
