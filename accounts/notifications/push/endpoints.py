"""Where a push may be posted. The address comes from a browser, so it could be anything."""

import re
from fnmatch import fnmatchcase

from django.conf import settings

# Far stricter than a URL, so that no two parsers can disagree about its host.
ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?)/[!-~]*")


def service_of(endpoint: str) -> str | None:
    """Return the entry of PUSH_SERVICES that this address belongs to, if there is one."""
    if not (parts := ENDPOINT.fullmatch(endpoint)):
        return None
    origin = parts["origin"].removesuffix(":443")
    return next((each for each in settings.PUSH_SERVICES if fnmatchcase(origin, each)), None)
