from django.db import transaction

from accounts.models import User
from accounts.notifications import notices
from accounts.notifications.push import queue as pushes
from games.matches import deadlines


def save_preferences(*, player: User, **chosen: object) -> None:
    changed = {name: value for name, value in chosen.items() if value != getattr(player, name)}
    if not changed:
        return
    with transaction.atomic():
        # Only these columns: a moderator or another tab may be changing the others.
        User.objects.filter(pk=player.pk).update(**changed)
        player.refresh_from_db()
        if changed.keys() & {"time_zone", "mailing", "digest_hour"}:
            notices.reschedule(player)
    if changed.keys() & {"time_zone", "night_starts"}:  # a warning must not fall in their night
        deadlines.adjust_clocks_of(player)
        pushes.reschedule(player)
