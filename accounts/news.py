"""Telling a player's open pages, in any tab or device, that something has changed."""

from relay.after_commit import broadcast


def group(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(user_id: int) -> None:
    """What waits for this player has changed, so their pages fetch it again."""
    broadcast(group(user_id), {"type": "pass_on", "message": {"type": "inbox"}})


def summon(user_id: int, url: str) -> None:
    """A live match has begun, so their pages go to it."""
    broadcast(group(user_id), {"type": "pass_on", "message": {"type": "summons", "url": url}})


def recheck_sessions(user_id: int) -> None:
    broadcast(group(user_id), {"type": "recheck_session"})
