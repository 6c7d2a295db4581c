"""What the API stores about a player."""

from accounts.models import User
from games.api.models import Token
from okiya_site.common.personal_data import Json, pick_each


def export(player: User) -> Json:
    return {"tokens": pick_each(Token.objects.filter(player=player), "label created_at used_at")}


def erase(player: User) -> None:
    Token.objects.filter(player=player).delete()
