"""Telling open pages that a challenge, or one of the lobby's lists, has changed."""

from accounts.notifications import nudges
from games.lobby.models import Challenge
from okiya_site.common.after_commit import broadcast

GROUP = "lobby"  # each web process is in it once: see `rooms`


def challenge_changed(challenge: Challenge) -> None:
    for place in challenge.places:
        if place.player and not place.player.is_bot:
            nudges.nudge(place.player.pk)
    if challenge.listed:
        lobby_changed("challenges")


def lobby_changed(*lists: str) -> None:
    """Name the lists that may have changed, as `rendering.LISTS` does, or none to mean all."""
    broadcast(GROUP, {"type": "lobby_changed", "lists": lists})
