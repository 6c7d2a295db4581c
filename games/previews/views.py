from datetime import timedelta

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.views.decorators.http import require_safe

from accounts import languages
from accounts.requests import club_of
from games.previews import pictures
from games.previews.subjects import preview_of
from okiya_site.common.pictures import cache_if_named
from okiya_site.common.rate_limits import network_asking
from okiya_site.common.refusals import TooFast

KEPT_FOR = timedelta(days=1)  # not longer, because a name in it may be erased


@require_safe
def picture(
    request: HttpRequest,
    model: type[Model] | None = None,
    pk: object = None,
    subject: object = None,
) -> HttpResponse:
    """Every preview's PNG is served here, and always of its subject as that now stands."""
    if model:
        subject = get_object_or_404(model, pk=pk)
    language = languages.supported(
        request.GET.get("language", ""), translation.get_language() or ""
    )
    with translation.override(language):
        response = _answer(request, subject)
    response["Content-Language"] = language
    return response


def _answer(request: HttpRequest, subject: object) -> HttpResponse:
    preview = preview_of(subject, club_of(request).name, request.GET.get("key", ""))
    etag = quote_etag(preview.fingerprint)
    if not (response := get_conditional_response(request, etag)):
        try:
            png = pictures.png_of(preview, network_asking(request))
        except TooFast as refusal:
            wait = {"Retry-After": str(pictures.FOR_A_NETWORK.seconds)}
            return HttpResponse(str(refusal), "text/plain; charset=utf-8", 429, headers=wait)
        response = HttpResponse(png, content_type="image/png")
    response["ETag"] = etag
    return cache_if_named(request, response, preview.fingerprint, KEPT_FOR)
