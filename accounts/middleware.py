from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.views import redirect_to_login
from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from accounts import sessions
from accounts.models import User
from accounts.requests import ask_to_sign_up, guest_of, is_partial
from okiya_site.common.statements import Slot, Statement, columns, instance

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
    "push_state",
    "set_language",
    "set_preference",
}


_ACTIVE_USER = Statement(
    lambda: User.objects.filter(pk=Slot("id", BigIntegerField()), is_active=True).values_list(
        *columns(User)
    )
)


class Authentication(AuthenticationMiddleware):
    """It finds the player of a valid session by prepared SQL, and leaves all else to Django."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        session = request.session
        if session.get(BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
            return
        for row in _ACTIVE_USER.rows(id=session.get(SESSION_KEY)):
            user, known_hash = instance(User, row), session.get(HASH_SESSION_KEY, "")
            if constant_time_compare(known_hash, user.get_session_auth_hash()):
                # The second name is where Django keeps the user, and where the log looks.
                request.user = request._cached_user = user  # type: ignore[attr-defined]


def own_time_zone(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if isinstance(request.user, User) else None):
            return get_response(request)

    return middleware


def explain_suspension(get_response: View) -> View:
    """A suspension logs a player out, and the next page that they open says why."""

    def middleware(request: HttpRequest) -> HttpResponse:
        was_logged_in = request.user.is_anonymous and SESSION_KEY in request.session
        # A request in the background may be cut off by the page's reloading, and the words with it.
        is_page = request.method == "GET" and request.accepts("text/html")
        if was_logged_in and is_page and not is_partial(request):
            if player := sessions.ended_by_suspension(request.session):
                words = render_to_string("account/messages/suspended.txt", {"suspended": player})
                messages.error(request, " ".join(words.split()))
            request.session.flush()
        return get_response(request)

    return middleware


def lead_back(get_response: View) -> View:
    """A form cannot be posted again after logging in, so lead back to the page that it was on."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        target = urlsplit(response.get("Location", ""))
        needs_no_login = _page_name(request) in (*OPEN_TO_GUESTS, "account_confirm_email")
        if request.method != "POST" or not target.path or needs_no_login:
            return response
        page = urlsplit(request.headers.get("Referer", ""))
        asks_who = target.path in (reverse("account_login"), reverse("account_signup"))
        if asks_who and page.netloc == request.get_host():
            back = page._replace(scheme="", netloc="").geturl()
            response["Location"] = redirect_to_login(back, target.path)["Location"]
        return response

    return middleware


class Gates(MiddlewareMixin):
    """Who may open the pages that allauth and the admin bring with them."""

    def process_view(self, request: HttpRequest, *args: object) -> HttpResponse | None:
        page = _page_name(request)
        if page == "admin:login" and request.method not in ("GET", "HEAD"):
            # secure_admin_login still lets staff post to the admin's own form, which would make
            # them another admin with no rate limit or second factor.
            return redirect("admin:index")
        members_only = request.path_info.startswith("/accounts/") and page not in OPEN_TO_GUESTS
        if members_only and guest_of(request):
            return ask_to_sign_up(request)
        return None


def _page_name(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""
