"""A private club, in which only members see anything.

Every route is closed unless its view has Django's `login_not_required`. Sockets are closed in
consumers.py.
"""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from accounts.requests import View, club_of, guest_of, is_member

# A guest from before the club was private is an outsider, but their data is still theirs.
GUESTS_OWN = {"delete_account", "download_data", "set_preference"}


def shuts_out(request: HttpRequest) -> bool:
    """Whether the club is private, and whoever is asking is not a member."""
    return not is_member(request) and club_of(request).private


def turn_away(request: HttpRequest) -> HttpResponse:
    """To the login page, which js/requests.js also takes for having been logged out.

    `lead_back` finds the page of a form that was posted.
    """
    response = redirect_to_login(request.get_full_path() if request.method != "POST" else "/")
    add_never_cache_headers(response)
    return response


class PrivateClub(MiddlewareMixin):
    """As Django's `LoginRequiredMiddleware`, but it follows a setting and does not count guests."""

    def process_view(self, request: HttpRequest, view: View, *args: object) -> HttpResponse | None:
        if _is_open(request) or not shuts_out(request):
            return None
        return turn_away(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A proxy must not keep a member's picture for the next person who asks."""
        is_shared = "public" in response.get("Cache-Control", "")
        if is_shared and not _is_open(request) and club_of(request).private:
            patch_cache_control(response, private=True)
        return response


def _is_open(request: HttpRequest) -> bool:
    if not (route := request.resolver_match):
        return False
    if route.view_name in GUESTS_OWN and guest_of(request):
        return True
    return not getattr(route.func, "login_required", True)
