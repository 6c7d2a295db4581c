from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.access import ask_to_sign_up
from accounts.models import User
from accounts.requests import guest_of

View = Callable[[HttpRequest], HttpResponse]

OPEN_TO_GUESTS = {
    "account_signup",
    "account_login",
    "account_logout",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "cancel_login",
    "delete_account",
    "download_data",
    "mfa_authenticate",
    "set_preference",
}


def own_time_zone(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if isinstance(request.user, User) else None):
            return get_response(request)

    return middleware


class Gates(MiddlewareMixin):
    """Who may open the pages that allauth and the admin bring with them."""

    def process_view(self, request: HttpRequest, *args: object) -> HttpResponse | None:
        page = request.resolver_match.view_name if request.resolver_match else ""
        if page == "admin:login" and request.method not in ("GET", "HEAD"):
            # secure_admin_login still lets staff post to the admin's own form, which would make
            # them another admin with no rate limit or second factor.
            return redirect("admin:index")
        members_only = request.path_info.startswith("/accounts/") and page not in OPEN_TO_GUESTS
        if members_only and guest_of(request):
            return ask_to_sign_up(request)
        return None
