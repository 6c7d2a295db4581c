"""A competition as files: its standings for a spreadsheet, and its date for a calendar."""

from datetime import UTC
from urllib.parse import urlsplit

import icalendar
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.competitions.models import Competition, Status
from okiya_site.common.spreadsheets import as_text, csv_lines


def standings_csv(competition: Competition) -> bytes:
    rows: list[list[object]] = [
        [_("Division"), _("Rank"), _("Player"), _("Points"), _("Tie-break")]
    ]
    decimal_mark = get_format("DECIMAL_SEPARATOR")
    for entrant in competition.entrants.by_standing():
        figures = [f"{n:g}".replace(".", decimal_mark) for n in (entrant.points, entrant.tie_break)]
        rows.append([entrant.division, entrant.rank, as_text(entrant.player.username), *figures])
    return "".join(csv_lines(rows)).encode()


def calendar(competition: Competition, link: str) -> bytes:
    """An arena is an event of its length. A league is one at its start, and one as it closes."""
    assert competition.starts_at
    assert competition.planned_end
    start, end, name = competition.starts_at, competition.planned_end, str(competition)
    events = {"start": (name, start, end)}
    if not competition.is_arena:
        events = {
            "start": (_("%s starts") % name, start, start),
            "end": (_("%s ends") % name, end, end),
        }
    file = icalendar.Calendar(prodid="-//Okiya//Competitions//EN", version="2.0")
    for part, (summary, begins, ends) in events.items():
        event = icalendar.Event()
        event.add("uid", f"competition-{competition.pk}-{part}@{urlsplit(link).hostname}")
        event.add("sequence", competition.revision)  # so that a newer file replaces an older one
        event.add("dtstamp", timezone.now())
        event.add("summary", summary)
        event.add("url", link)
        event.add("description", link)
        event.add("dtstart", begins.astimezone(UTC))
        if ends > begins:
            event.add("dtend", ends.astimezone(UTC))
        event.add("status", "CANCELLED" if competition.status == Status.CANCELLED else "CONFIRMED")
        file.add_component(event)
    return bytes(file.to_ical())
