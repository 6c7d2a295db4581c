from django.http import HttpRequest

from accounts.models import User


def guest_left_behind(request: HttpRequest, user: User) -> User | None:
    """The guest who has just logged in as `user`. One who signs up becomes that user."""
    guest: User | None = getattr(request, "hidden_guest", None)
    return None if guest == user else guest
