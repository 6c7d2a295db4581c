"""What the ladders store about a player."""

from accounts.models import User
from games.ladder.models import Rating, RatingChange
from okiya_site.common.personal_data import Json, each, pick, pick_each

RATING = "ladder points matches matches_against_people provisional played_at"
CHANGE = "match before change annuls created_at"


def export(player: User) -> Json:
    return {
        "ratings": (
            pick(rating, RATING)
            | {"changes": pick_each(RatingChange.objects.filter(rating=rating), CHANGE)}
            for rating in each(Rating.objects.filter(player=player))
        )
    }


def erase(player: User) -> None:
    """Ratings stay with the nameless account, since its opponents' ratings follow from them."""
