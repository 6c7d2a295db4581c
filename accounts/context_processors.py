from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import privacy
from accounts.requests import club_of


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "sends_mail": settings.SENDS_MAIL,
        "languages": settings.LANGUAGES,
        "club": SimpleLazyObject(lambda: club_of(request)),
        "is_shut_out": lambda: privacy.shuts_out(request),
    }
