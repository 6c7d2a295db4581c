from datetime import datetime, tzinfo

from django.utils import formats, timezone


def with_zone(moment: datetime, zone: tzinfo | None = None) -> str:
    """In this zone, or else the viewer's, and saying which that is."""
    return formats.date_format(timezone.localtime(moment, zone), "j F Y, H:i T")
