from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.matches.models import Heartbeat


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 once the database answers and has been migrated."""
    try:
        Heartbeat.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
