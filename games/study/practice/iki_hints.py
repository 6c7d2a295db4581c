"""IKI's hints. The top bot's search takes too long for a request, so a worker does it.

A page asks until it has the answer. Asking again also makes up for a task that was lost.
"""

from datetime import timedelta
from typing import NamedTuple

from celery import signature
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.boards.iki import advice as words
from games.matches import services as matches
from games.matches.models import Match
from games.rules.iki import advice
from games.study.practice.models import IkiHint
from okiya_site.common import process_pool
from okiya_site.common.after_commit import enqueue
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import NotYours, TooFast, TooLate

SEARCHES = Limit("iki-hints", times=40, seconds=60)
PATIENCE = timedelta(seconds=10)  # with a worker, before another is asked


class Hint(NamedTuple):
    moves: tuple[str, ...]
    text: str


def ask(*, match: Match, player_id: int | None, version: int | None) -> Hint | None:
    """The hint for the position of that version, or None while a worker is at it."""
    matches.own_seat(match, player_id)
    if match.counts:
        raise NotYours(_("Hints are available only in casual matches against bots."))
    if not match.is_playing or match.waiting_for_id != player_id:
        raise NotYours(_("It is not your turn."))
    if version != match.version:
        raise TooLate(_("The board has changed since you asked."))

    stored = IkiHint.objects.filter(match=match, version=version).first()
    if stored and stored.advice:
        given = advice.Advice.load(stored.advice)
        seen = match.terms.rules.seen_by(match.load(), match.to_move)
        return Hint(given.moves, words.hint(seen, given))
    if not stored or stored.asked_at <= timezone.now() - PATIENCE:
        if not SEARCHES.allows(player_id):
            raise TooFast(_("Too many hints at once. Try again in a minute."))
        _send_for(match)
    return None


@transaction.atomic
def _send_for(match: Match) -> None:
    """Of several who ask at once, one queues the task."""
    Match.objects.filter(pk=match.pk).update(assisted=True)
    now = timezone.now()
    fresh = {"version": match.version, "asked_at": now}
    _hint, is_first = IkiHint.objects.get_or_create(match=match, defaults=fresh)
    is_lost = Q(version=match.version, advice__isnull=True, asked_at__lte=now - PATIENCE)
    outdated = IkiHint.objects.filter(Q(version__lt=match.version) | is_lost, match=match)
    if is_first or outdated.update(**fresh, advice=None):
        # By name, because the task calls this module.
        enqueue(signature("games.study.practice.tasks.find_iki_hint", (match.pk, match.version)))


def find(match_id: int, version: int) -> None:
    wanted = IkiHint.objects.filter(match=match_id, version=version, advice__isnull=True)
    match = Match.objects.playing().filter(pk=match_id, version=version).first()
    if match and wanted.exists():
        rules = match.terms.rules
        seen = rules.dump(rules.seen_by(match.load(), match.to_move))
        wanted.update(advice=process_pool.slow.run(advice.stored_hint, seen))
