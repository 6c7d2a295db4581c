"""Chat between a match's players, and each one's private note. Spectators see neither."""

import unicodedata

from django.db.models import BigIntegerField
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts import social
from accounts.notifications import nudges
from games.matches.models import ChatLine, Seat
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Invalid, NotYours, TooFast
from okiya_site.common.statements import Slot, Statement

MAX_LINE, MAX_NOTE, LINES_SHOWN = 300, 2000, 100
RATES = Limit("chat-burst", times=5, seconds=10), Limit("chat", times=100, seconds=3600)

_LATEST_LINE = Statement(
    lambda: (
        ChatLine.objects.filter(
            match=Slot("match", BigIntegerField()),
            match__seat__player=Slot("player", BigIntegerField()),
        )
        .order_by("-pk")
        .values_list("pk")[:1]
    )
)


def say(*, seat: Seat, text: str) -> ChatLine:
    if reason := why_silent(seat):
        raise NotYours(reason)
    if len(text) > MAX_LINE:
        raise Invalid(_("A message can have at most %d characters.") % MAX_LINE)
    if not (text := " ".join(plain(text).split())):
        raise Invalid(_("Type a message first."))
    if not all(rate.allows(seat.player_id) for rate in RATES):
        raise TooFast(_("You are sending messages too fast. Wait a moment."))
    line = ChatLine.objects.create(match=seat.match, author=seat.player, text=text)
    for each in seat.match.people:
        nudges.tell_pages(each.player_id, "chat")
    return line


def others_of(seat: Seat) -> list[Seat]:
    """Whom this player could talk to, or report."""
    return [each for each in seat.opponents if not (each.player.is_bot or each.player.deleted_at)]


def why_silent(seat: Seat) -> str | None:
    player, others = seat.player, {other.player_id for other in others_of(seat)}
    if not others and len(seat.match.people) > 1:
        return _("Chat is off, because nobody else in this match still has an account.")
    if player.is_muted:
        until = formats.date_format(timezone.localtime(player.muted_until), _("j F Y, H:i T"))
        words = {"until": until, "reason": player.mute_reason}
        return _("A moderator has muted you until %(until)s: %(reason)s") % words
    if not others - social.shunned_by(player.pk):
        return _("Chat is off in this match.")
    return None


def lines_for(seat: Seat) -> list[ChatLine]:
    if not _LATEST_LINE.rows(match=seat.match_id, player=seat.player_id):
        return []  # as in most matches, and much quicker to learn
    lines = seat.match.chat.select_related("author")
    if seat.mutes_chat:
        lines = lines.filter(author=seat.player_id)
    latest = lines.exclude(author__in=social.shunned_by(seat.player_id)).order_by("-pk")
    return list(latest[:LINES_SHOWN])[::-1]


def fingerprint(match_id: int, player_id: int) -> str:
    """Return a text that changes with each line said. For a spectator it never changes."""
    latest = _LATEST_LINE.rows(match=match_id, player=player_id)
    return str(latest[0][0]) if latest else "0"


def mute(*, seat: Seat, muted: bool) -> None:
    seat.mutes_chat = muted
    seat.save(update_fields=["mutes_chat"])


def keep_note(*, seat: Seat, text: str) -> None:
    text = plain(text)
    if len(text) > MAX_NOTE:
        raise Invalid(_("A note can have at most %d characters.") % MAX_NOTE)
    seat.note = text
    seat.save(update_fields=["note"])


def plain(text: str) -> str:
    """Without control characters, which a database or a terminal may choke on."""
    return "".join(c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs"))
