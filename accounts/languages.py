"""Which language each person reads: their own choice, their browser's, or else the site's."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.models import Club, User
from accounts.requests import club_of

View = Callable[[HttpRequest], HttpResponse]


def of(player: User) -> str:
    """The language in which to write to a player who is not the one asking."""
    return supported(player.language, player.browser_language) or Club.get().language


def of_request(request: HttpRequest) -> str:
    chosen = request.user.language if isinstance(request.user, User) else ""
    return supported(chosen, asked_for(request)) or club_of(request).language


def override(player: User) -> AbstractContextManager[None]:
    return translation.override(of(player))


def supported(*codes: str) -> str:
    """The first of these that the site has in some form, as it has `fr` for `fr-CA`, or ""."""
    for code in filter(None, codes):
        try:
            return translation.get_supported_language_variant(code)
        except LookupError:
            continue
    return ""


def asked_for(request: HttpRequest) -> str:
    """What was chosen in this browser, or else what it prefers, or "" if the site has neither.

    Django's `get_language_from_request` cannot tell that last case from a wish for English.
    """
    preferred = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return supported(chosen, *(code for code, weight in preferred if weight > 0))


def browser_language(get_response: View) -> View:
    """It needs no database, so that the pages which say that something is wrong are translated."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_from_a_program(request):
            return get_response(request)
        language = asked_for(request) or settings.LANGUAGE_CODE
        with translation.override(language):
            response = get_response(request)
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def own_language(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_from_a_program(request):
            return get_response(request)
        _remember_browser(request)
        language = of_request(request)
        with translation.override(language):
            response = get_response(request)
        response.headers.setdefault("Content-Language", language)
        return response

    return middleware


def _remember_browser(request: HttpRequest) -> None:
    """Only as a page is opened, or two devices would take turns with their background requests."""
    player, language = request.user, asked_for(request)
    if not isinstance(player, User) or language in ("", player.browser_language):
        return
    if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
        User.objects.filter(pk=player.pk).update(browser_language=language)


def _is_from_a_program(request: HttpRequest) -> bool:
    """Programs are answered in English, and a health check must not wait for the site's default."""
    return request.path_info.startswith(("/api/v1/", "/healthz", "/readyz"))
