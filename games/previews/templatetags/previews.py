from typing import Any

from django import template
from django.conf import settings
from django.utils.translation import get_language, to_locale

from games.previews.drawing import HEIGHT, WIDTH
from games.previews.subjects import preview_of, private_preview
from okiya_site.common import links

register = template.Library()


@register.inclusion_tag("previews/_tags.html", takes_context=True)
def open_graph(context: template.Context, subject: object = None) -> dict[str, Any]:
    """The tags from which other sites and apps make a preview of a link to this page."""
    # An error page may be drawn without a request, since the database may be what has failed.
    if not ((request := context.get("request")) and (club := context.get("club"))):
        return {}
    locale = to_locale(get_language() or settings.LANGUAGE_CODE)
    if club.private:  # no crawler could fetch a picture
        return {
            "preview": private_preview(subject, club.name),
            "locale": locale,
            "is_private": True,
        }
    preview = preview_of(subject, club.name, request.GET.get("key", ""))
    # Some apps send readers to this address, so it must not lose a query, such as an invitation's.
    page = preview.page_path or ("" if request.GET else request.path)
    return {
        "preview": preview,
        "page": page and links.to_share(request, page),
        "picture": links.to_share(request, preview.picture_address),
        "size": (str(WIDTH), str(HEIGHT)),
        "locale": locale,
    }
