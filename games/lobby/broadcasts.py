from accounts.notifications import nudges
from games.lobby.models import Challenge
from okiya_site.common.after_commit import broadcast

GROUP = "lobby"


def challenge_changed(challenge: Challenge) -> None:
    """Everyone who can see this challenge fetches their lists again."""
    for place in challenge.places:
        if place.player and not place.player.is_bot:
            nudges.nudge(place.player.pk)
    if challenge.listed:
        lobby_changed()


def lobby_changed() -> None:
    broadcast(GROUP, {"type": "pass_on", "message": {"type": "lobby"}})
