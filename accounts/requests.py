"""Who is asking, and how: a member, a guest, or htmx for part of a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts.models import Club, User
from okiya_site.common.statements import Statement, columns, instance

View = Callable[..., HttpResponse]

_CLUB = Statement(lambda: Club.objects.values_list(*columns(Club)))


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


def club_of(request: HttpRequest) -> Club:
    """As `Club.get`, but once for a request and by prepared SQL, since every page asks."""
    if "club" not in vars(request):
        rows = _CLUB.rows()
        vars(request)["club"] = instance(Club, rows[0]) if rows else Club()
    return cast(Club, vars(request)["club"])


def is_partial(request: HttpRequest) -> bool:
    """Whether htmx is asking for part of a page."""
    return bool(getattr(request, "htmx", False))


def guest_of(request: HttpRequest) -> User | None:
    """The guest who is asking, even while `views.as_visitor` hides them from allauth."""
    user = getattr(request, "hidden_guest", request.user)
    return user if isinstance(user, User) and user.is_guest else None


def is_member(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def ask_to_sign_up(request: HttpRequest) -> HttpResponse:
    """The sign-up page also offers to log in. `lead_back` finds a posted form's page."""
    back = request.get_full_path() if request.method == "GET" else "/"
    return redirect_to_login(back, "account_signup")


def members_only(view: View) -> View:
    """`login_required`, for pages that are not for guests either."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return view(request, **kwargs) if is_member(request) else ask_to_sign_up(request)

    return guarded
