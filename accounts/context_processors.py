from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Club


def site(request: HttpRequest) -> dict[str, object]:
    return {"sends_mail": settings.SENDS_MAIL, "club": SimpleLazyObject(Club.get)}
