from datetime import datetime, tzinfo

from django.utils import formats, timezone
from django.utils.functional import lazy
from django.utils.translation import gettext as _


def with_zone(moment: datetime, zone: tzinfo | None = None) -> str:
    """In this zone, or else the viewer's, and saying which that is."""
    return formats.date_format(timezone.localtime(moment, zone), _("j F Y, H:i T"))


with_zone_lazy = lazy(with_zone, str)  # for a notice, whose reader may have another language
