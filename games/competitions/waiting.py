"""What an arena says to an entrant about their next match."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import social
from games.competitions import arenas
from games.competitions.models import Competition, Entrant, State
from games.matches.models import Match

SOON = timedelta(seconds=6)  # a few sweeps, within which anyone who can be paired usually is


@dataclass(frozen=True)
class Wait:
    words: str
    match: Match | None = None  # that they should be playing


def wait_of(
    arena: Competition, entrant: Entrant | None, *, is_crowded: bool = False
) -> Wait | None:
    """In a crowd there is always someone to play, so no time is spent on finding out why not."""
    if not (entrant and arena.is_arena and arena.is_running) or entrant.is_out:
        return None
    if not entrant.free_since:
        playing = Match.objects.being_played_by(entrant.player_id).defer("setup", "state")
        if match := playing.filter(pairing__competition=arena).first():
            return Wait(_("Your match has started."), match)
    return Wait(_why_waiting(arena, entrant, is_crowded))


def _why_waiting(arena: Competition, entrant: Entrant, is_crowded: bool) -> str:
    now = timezone.now()
    if not arenas.is_pairing(arena, now):
        return _("No new matches will start. The winner is announced when the last one ends.")
    if entrant.state == State.PAUSED:
        return _("You are taking a break. Resume to get an opponent.")
    if not entrant.free_since:
        if Match.objects.playing().of(entrant.player_id).filter(origin=arena.origin.path).exists():
            return _("You will get a new match when the one that you left has ended.")
    elif now > entrant.free_since + SOON and not is_crowded:
        return _why_unpaired(arena, entrant)
    return _("Keep this page open: your next match starts automatically.")


def _why_unpaired(arena: Competition, entrant: Entrant) -> str:
    free = set(arenas.free_entrants(arena, timezone.now()).values_list("player", flat=True))
    if entrant.player_id not in free:
        return _("You will get an opponent when your other live match has ended.")
    others = free - social.shunned_by(entrant.player_id) - {entrant.player_id}
    if not others:
        return _("No opponent is free yet. Keep this page open, and you are next.")
    if len(others) > 1:
        return _("Keep this page open: your next match starts automatically.")
    if arena.at_tables:
        return _("Only one other player is free. If no third comes in 30 seconds, you two play.")
    return _("Only a recent opponent is free. If nobody else comes in 30 seconds, you two play.")
