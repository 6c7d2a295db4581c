from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Club
from okiya_site.common.statements import Statement, columns, instance

_CLUB = Statement(lambda: Club.objects.values_list(*columns(Club)))


def site(request: HttpRequest) -> dict[str, object]:
    return {"sends_mail": settings.SENDS_MAIL, "club": SimpleLazyObject(_club)}


def _club() -> Club:
    """As `Club.get`, by prepared SQL, since every page asks."""
    rows = _CLUB.rows()
    return instance(Club, rows[0]) if rows else Club()
