"""Quick pairing: a queue for each preset."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import social
from accounts.models import User
from games.ladder.services import rating_of
from games.lobby import checks, grouping, seating
from games.lobby.models import Search
from games.lobby.presets import Preset
from games.matches import services as matches
from games.matches.models import Match

PRESENT_FOR = timedelta(seconds=6)  # the waiting page calls every two
BOT_OFFER_AFTER = timedelta(seconds=20)
LIVE_LIFETIME, CORRESPONDENCE_LIFETIME = timedelta(minutes=10), timedelta(days=7)
CONSIDERED = 60  # at once, longest waiting first


def join(*, player: User, preset: Preset) -> Search:
    with transaction.atomic():
        seating.lock([player])
        checks.table(preset.terms, [player, *[None] * (preset.seats - 1)])
        checks.may_meet_strangers(player)
        search, _ = Search.objects.update_or_create(
            player=player,
            preset=preset.slug,
            match=None,
            defaults={
                "points": rating_of(player, preset.terms.ladder).points,
                "live": preset.terms.is_live,
                "seen_at": timezone.now(),
            },
        )
    pair(preset)
    return search


def keep_alive(search: Search) -> None:
    Search.objects.filter(pk=search.pk).update(seen_at=timezone.now())


def leave(*, search: Search) -> None:
    Search.objects.waiting().filter(pk=search.pk).delete()


def pair(preset: Preset) -> None:
    now = timezone.now()
    queue = Search.objects.waiting().filter(preset=preset.slug, player__is_active=True)
    if preset.terms.is_live:
        queue = queue.filter(seen_at__gt=now - PRESENT_FOR)
    searches = {s.player_id: s for s in queue.select_related("player").order_by("pk")[:CONSIDERED]}
    if len(searches) < preset.seats:
        return
    waiters = [
        grouping.Waiter(player_id, each.points, now - each.created_at, _last_opponents(player_id))
        for player_id, each in searches.items()
    ]
    for table in grouping.tables(waiters, preset.seats, social.blocked_pairs(searches)):
        _seat(preset, [searches[waiter.id] for waiter in table])


def forget_old() -> None:
    now = timezone.now()
    Search.objects.filter(live=True, seen_at__lt=now - LIVE_LIFETIME).delete()
    Search.objects.filter(seen_at__lt=now - CORRESPONDENCE_LIFETIME).delete()


@transaction.atomic
def _seat(preset: Preset, searches: list[Search]) -> None:
    players = [search.player for search in searches]
    seating.lock(players)
    # Anyone may have left, been paired by another process, or been suspended since we looked.
    rows = Search.objects.waiting().filter(pk__in=[s.pk for s in searches], player__is_active=True)
    still_there = list(rows.select_for_update(of=["self"]))
    if len(still_there) == len(searches) and all(map(checks.has_room, players)):
        match = matches.start(terms=preset.terms, players=players)
        rows.update(match=match)
        seating.call_to_table(match)


def _last_opponents(player_id: int) -> frozenset[int]:
    last = Match.objects.of(player_id).order_by("-pk").first()
    return frozenset(seat.player_id for seat in last.seats) if last else frozenset()
