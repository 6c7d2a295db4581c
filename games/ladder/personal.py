"""What the ladders store about a player."""

from django.db.models import Q

from accounts.models import User
from games.ladder.models import EarlyLoss, Rating, RatingChange, Rivalry
from okiya_site.common.personal_data import Json, each, pick, pick_each

RATING = "ladder points matches matches_against_people opponents provisional played_at"
CHANGE = "match before change annuls created_at"
RIVALRY = "matches wins losses counted points played_at"


def export(player: User) -> Json:
    early = EarlyLoss.objects.filter(Q(loser=player) | Q(winner=player))
    return {
        "ratings": map(_rating, each(Rating.objects.filter(player=player))),
        "early_losses": (
            pick(loss, "match rated_at counts")
            | {"loser": loss.loser.username, "winner": loss.winner.username}
            for loss in each(early.select_related("loser", "winner"))
        ),
    }


def erase(player: User) -> None:
    """Ratings stay with the nameless account, since its opponents' ratings follow from them."""


def _rating(rating: Rating) -> Json:
    rivalries = Rivalry.objects.filter(rating=rating).select_related("opponent")
    return pick(rating, RATING) | {
        "changes": pick_each(RatingChange.objects.filter(rating=rating), CHANGE),
        "rivalries": (
            {"opponent": rivalry.opponent.username} | pick(rivalry, RIVALRY)
            for rivalry in each(rivalries)
        ),
    }
