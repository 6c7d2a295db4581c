from contextlib import suppress

from django.db import transaction

from accounts.models import User
from games.lobby import services as lobby
from games.matches import services as matches
from games.matches.models import Match
from games.matches.refusals import TooLate


def suspend(*, player: User) -> None:
    """Log them out everywhere, take them off the ladder and lobby, and call off their matches."""
    with transaction.atomic():
        player.is_active = False
        player.save(update_fields=["is_active"])  # its row lock keeps a new match from starting
        lobby.withdraw_all(player=player)
    for match_id in Match.objects.playing().of(player.pk).values_list("pk", flat=True):
        with suppress(TooLate):
            matches.call_off(match_id=match_id)


def restore(*, player: User) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])
