from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.matches.models import ChatLine, Match
from games.moderation import powers
from games.moderation.models import MAX_TEXT, Report
from games.moderation.services import log
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Invalid, NotYours, TooFast, TooLate

RECENT = 10
RATE = Limit("reports", times=5, seconds=3600)
DELETED = gettext_lazy("That account has been deleted, so it can no longer be reported.")


def shared_matches(reporter: User, player: User) -> QuerySet[Match]:
    return Match.objects.of(reporter.pk).of(player.pk)


def recent_matches(reporter: User, player: User) -> list[Any]:
    """The latest that they played together, each with `has_chat` if `player` wrote in it."""
    wrote = ChatLine.objects.filter(match=OuterRef("pk"), author=player)
    matches = shared_matches(reporter, player).annotate(has_chat=Exists(wrote))
    return list(matches.order_by("-pk")[:RECENT])


@transaction.atomic
def report(
    *, reporter: User, player: User, reason: str, text: str, match: Match | None = None
) -> Report:
    if player == reporter:
        raise Invalid(_("You cannot report yourself."))
    if player.deleted_at:
        raise TooLate(DELETED)
    if match and not (match.seat_of(reporter.pk) and match.seat_of(player.pk)):
        raise NotYours(_("You can attach only a match that you both played in."))
    if len(text) > MAX_TEXT:
        raise Invalid(_("A report can have at most %d characters.") % MAX_TEXT)
    if reason == Report.Reason.OTHER and not text:
        raise Invalid(_("Describe what happened."))
    # The lock makes the two posts of a double click take turns.
    User.objects.locked(reporter.pk)
    same = {"reporter": reporter, "player": player, "match": match}
    if Report.objects.filter(**same, closed_at=None).exists():
        raise TooLate(_("You have reported this already, and a moderator will look at it."))
    if not RATE.allows(reporter.pk):
        raise TooFast(_("You can send %d reports an hour. Try again later.") % RATE.times)
    return Report.objects.create(**same, reason=reason, text=text)


@transaction.atomic
def close(*, by: User, report: Report, reason: str) -> None:
    powers.require(powers.over_report(by, report))
    still_open = Report.objects.filter(pk=report.pk, closed_at=None)
    if not still_open.update(closed_at=timezone.now(), closed_by=by, note=reason):
        raise TooLate(_("This report has been closed already."))
    log.record(
        log.Kind.CLOSE_REPORT,
        by=by,
        reason=reason,
        player=report.player,
        match=report.match,
        detail=f"#{report.pk}",
    )
