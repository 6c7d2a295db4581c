"""What the middleware adds to a request, with types."""

from django.http import HttpRequest

from accounts.models import User


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def is_partial(request: HttpRequest) -> bool:
    """Whether htmx is asking for part of a page."""
    return bool(getattr(request, "htmx", False))


def guest_of(request: HttpRequest) -> User | None:
    """The guest who is asking, even while `views.as_visitor` hides them from allauth."""
    user = getattr(request, "hidden_guest", request.user)
    return user if isinstance(user, User) and user.is_guest else None
