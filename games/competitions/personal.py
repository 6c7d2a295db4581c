"""What competitions store about a player."""

from accounts.models import User
from games.competitions.models import Competition, Entrant, State, Status
from games.matches.personal import TERMS
from okiya_site.common.personal_data import Json, pick_each

ENTRY = "competition state joined_at rating division rank points tie_break present_until free_since"
# Not its key, with which anyone could enter.
COMPETITION = f"id name kind status {TERMS} minutes repeats season created_at starts_at ended_at"


def export(player: User) -> Json:
    return {
        "competition_entries": pick_each(Entrant.objects.filter(player=player), ENTRY),
        "competitions_organised": pick_each(
            Competition.objects.filter(organiser=player), COMPETITION
        ),
    }


def erase(player: User) -> None:
    """Where they have played, their row stays in the table, for the other entrants' sake."""
    entries = Entrant.objects.filter(player=player)
    entries.filter(competition__status=Status.OPEN).delete()
    entries.filter(state=State.NEXT_SEASON).delete()
    entries.update(present_until=None)
