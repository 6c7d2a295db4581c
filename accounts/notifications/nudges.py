"""Telling a player's open pages, in any tab or device, that something has changed."""

from collections.abc import Callable

from okiya_site.common.after_commit import broadcast

# A nudge can be lost. So a socket also sends, now and then, a fingerprint of each topic that pages
# fetch, and a page fetches the topic if its own differs. Apps add a function of the player's id.
FINGERPRINTS: dict[str, Callable[[int], str]] = {}


def fingerprints(user_id: int) -> dict[str, str]:
    return {topic: fingerprint_of(user_id) for topic, fingerprint_of in FINGERPRINTS.items()}


def group(user_id: int) -> str:
    return f"user.{user_id}"


def tell_pages(user_id: int, type: str, **fields: str | bool) -> None:
    broadcast(group(user_id), {"type": "pass_on", "message": {"type": type, **fields}})


def nudge(user_id: int) -> None:
    """What waits for this player has changed, so their pages fetch it again."""
    tell_pages(user_id, "inbox")


def summon(user_id: int, url: str, *, fetch: bool) -> None:
    """A live match waits for them, so their pages ring. With `fetch`, an idle one goes to it."""
    tell_pages(user_id, "summons", url=url, fetch=fetch)


def recheck_sessions(user_id: int) -> None:
    broadcast(group(user_id), {"type": "recheck_session"})
