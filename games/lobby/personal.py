"""What the lobby stores about a player."""

from django.db.models import Q

from accounts.models import User
from games.lobby import broadcasts, services
from games.lobby.models import Challenge, Place, Search
from games.matches.personal import TERMS
from okiya_site.common.personal_data import Json, each, pick, pick_each

# Not its code, with which anyone could accept it.
CHALLENGE = f"{TERMS} listed closes_on_decline status match_id rematch_of_id created_at expires_at"


def export(player: User) -> Json:
    invited = Place.objects.filter(player=player).values("challenge")
    challenges = Challenge.objects.filter(Q(challenger=player) | Q(pk__in=invited))
    searches = Search.objects.filter(player=player)
    return {
        "challenges": map(_challenge, each(challenges.with_places(), by="created_at")),
        "searches": pick_each(searches, "preset points created_at active_at match"),
    }


def erase(player: User) -> None:
    services.withdraw_all(player=player)
    Search.objects.filter(player=player).delete()
    broadcasts.lobby_changed()


def _challenge(challenge: Challenge) -> Json:
    return pick(challenge, CHALLENGE) | {
        "challenger": challenge.challenger.username,
        "places": [{"name": str(p) or None, "accepted": p.accepted} for p in challenge.places],
    }
