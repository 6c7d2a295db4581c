"""The site as an app that can be installed: its manifest, service worker and offline page."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import languages
from accounts.models import Club
from accounts.requests import is_member
from games.pages.inbox import Inbox
from okiya_site.common import links

LIGHT, DARK = "#f5eedd", "#161a23"  # --paper in base.css
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
FOR_OFFLINE_PAGE = "css/base.css", "css/parts.css", "js/theme.js", "js/offline.js"


@require_safe
@never_cache
def manifest(request: HttpRequest) -> HttpResponse:
    club = Club.get()
    welcome = "" if club.private else " ".join(club.welcome.split())  # anyone can fetch this
    content = {
        "id": "/",
        "name": club.name,
        "short_name": club.name,
        "description": welcome
        or _("Play Okiya and IKI: live, by correspondence or against a bot."),
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": LIGHT,
        "background_color": LIGHT,
        "color_scheme_dark": {"theme_color": DARK, "background_color": DARK},
        "icons": [
            {
                "src": club.picture(name),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve `js/service-worker.js` from the root, so that it covers the whole site.

    A browser replaces its worker when this text changes, which it does with the cache's name.
    """
    club = Club.get()
    site = {
        "cache": f"{release()} {get_language()} {club.logo} {club.name}",
        # It is fetched without cookies, so its address has to say the language.
        "offlinePage": f"{reverse('offline')}?language={get_language()}",
        "offlineFiles": [*map(static, FOR_OFFLINE_PAGE), club.picture("logo")],
        "icon": club.picture("icon-192"),
        "badge": static("art/app/badge-96.png"),
        "pushState": reverse("push_state"),
        "fallbackTitle": _("You have a new notification"),
    }
    scripts = ", ".join(
        json.dumps(static(f"js/{name}.js")) for name in ("subscription", "service-worker")
    )
    return HttpResponse(
        f"const SITE = {json.dumps(site)};\nimportScripts({scripts});\n",
        content_type="text/javascript",
        headers={"Release": release()},
    )


@require_safe
@never_cache
def offline(request: HttpRequest) -> HttpResponse:
    """The one page that is kept on the device, so it is rendered for nobody in particular."""
    language = languages.supported(request.GET.get("language", "")) or get_language()
    with translation.override(language):
        page = render_to_string("app/offline.html", {"club": Club.get()})
    return HttpResponse(page, headers={"Content-Language": language})


@cache
def release() -> str:
    """Return a short text that changes whenever a static file or a template does."""
    digest = hashlib.sha256(static("").encode())
    engine: Any = settings.TEMPLATES[0]
    for path in sorted(path for each in engine["DIRS"] for path in Path(each).rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def is_secure_context(request: HttpRequest) -> bool:
    """Whether a browser allows installing and notifications at this address."""
    host, _port = split_domain_port(request.get_host())
    is_loopback = links.is_local(host) and host not in ("0.0.0.0", "[::]")
    return request.is_secure() or is_loopback or host.endswith(".localhost")


def is_worth_offering(request: HttpRequest, inbox: Inbox) -> bool:
    """The app is offered to a member once they have a match by correspondence."""
    has_match = inbox.counts["your_turn"] or inbox.counts["their_turn"]
    return bool(has_match) and is_member(request) and is_secure_context(request)
