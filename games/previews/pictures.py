"""A preview as a PNG: remembered, limited, and drawn where it holds up no move."""

import threading
from concurrent.futures import BrokenExecutor
from functools import partial
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import Club
from games.previews import drawing
from games.previews.subjects import Preview
from okiya_site.common import process_pool
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import TooFast
from okiya_site.common.threads import release_connection

# These count the pictures that have to be drawn. One that is remembered costs less than a page.
FOR_A_NETWORK = Limit("previews", times=20, seconds=60)
FOR_THE_SITE = Limit("all-previews", times=120, seconds=60)
MOST_WAITING = 8  # requests, each of which holds a thread
KEPT = 50  # pictures of about 200 kB, in each web process

_drawn = LocMemCache("previews", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": KEPT}})
_places, _turn = threading.BoundedSemaphore(MOST_WAITING), threading.Lock()


def png_of(preview: Preview, network: str) -> bytes:
    """Raises `TooFast` if it would have to be drawn, and too many have been or are waiting."""
    key = preview.fingerprint
    if png := _drawn.get(key):
        return bytes(png)
    is_allowed = FOR_A_NETWORK.allows(network) and FOR_THE_SITE.allows("")
    if not (is_allowed and _places.acquire(blocking=False)):
        raise TooFast(_("Too many pictures have been asked for. Try again in a minute."))
    try:
        release_connection()  # which a move may need meanwhile
        with _turn:  # several crawlers come for a new link at once, and it is drawn for the first
            return bytes(_drawn.get_or_set(key, lambda: _draw(preview)) or b"")
    finally:
        _places.release()


def _draw(preview: Preview) -> bytes:
    art = {name: _static(f"art/{name}.svg") for name in ("logo", "landscape")}
    backdrop = render_to_string("previews/backdrop.svg", art | {"board": preview.thumbnail.svg()})
    words = drawing.Words(preview.club, preview.kind, preview.title, preview.details)
    plain = words._replace(club=Club().name, title=_("Come and play"))
    draw = partial(process_pool.pictures.run, drawing.png, backdrop, words, plain)
    try:
        return draw()
    except BrokenExecutor:  # the child had died and has been replaced, and a crawler asks only once
        return draw()


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")
