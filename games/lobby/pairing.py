"""Quick pairing: a queue for each preset."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import social
from accounts.models import User
from games.ladder.services import rating_of
from games.lobby import broadcasts, eligibility, matchmaking, seating
from games.lobby.models import Search, SearchQuerySet
from games.lobby.presets import Preset
from games.matches.models import Match
from games.rules.game import Bot

PRESENT_FOR = timedelta(seconds=6)  # the waiting page calls every two
HELD_FOR = timedelta(seconds=90)  # in a hidden tab it may be heard from only once a minute
BOT_OFFER_AFTER = timedelta(seconds=20)
LIVE_LIFETIME, CORRESPONDENCE_LIFETIME = timedelta(minutes=10), timedelta(days=7)
CONSIDERED = 60  # at once, longest waiting first


def join(*, player: User, preset: Preset) -> Search:
    with transaction.atomic():
        seating.lock([player])
        eligibility.check_players(preset.terms, [player, *[None] * (preset.seats - 1)])
        eligibility.check_may_queue(player)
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
        broadcasts.lobby_changed("presets")
    pair(preset)
    return search


def leave(*, player: User, search_id: int) -> None:
    deleted, _ = Search.objects.waiting().filter(player=player, pk=search_id).delete()
    if deleted:
        broadcasts.lobby_changed("presets")


def keep_alive(search: Search) -> None:
    Search.objects.filter(pk=search.pk).update(seen_at=timezone.now())


def hold(*, player_id: int, search_id: int) -> None:
    """The waiting page has a socket open, so it may be slow: `release` will say when it closes."""
    now = timezone.now()
    own = Search.objects.waiting().filter(player=player_id, pk=search_id)
    own.update(seen_at=now, held_until=now + HELD_FOR)


def release(*, player_id: int, search_id: int) -> None:
    Search.objects.filter(player=player_id, pk=search_id).update(held_until=None)


def present() -> SearchQuerySet:
    """The searches that can be paired. Nobody is paired with a page that has gone quiet."""
    now = timezone.now()
    here = Q(live=False) | Q(seen_at__gt=now - PRESENT_FOR) | Q(held_until__gt=now)
    return Search.objects.waiting().filter(here, player__is_active=True)


def fitting_bot(search: Search) -> Bot:
    return min(search.terms.rules.bots, key=lambda bot: abs(bot.rating - search.points))


def pair(preset: Preset) -> None:
    now, queue = timezone.now(), present().filter(preset=preset.slug)
    searches = {s.player_id: s for s in queue.select_related("player").order_by("pk")[:CONSIDERED]}
    if len(searches) < preset.seats:
        return
    waiters = [
        matchmaking.Waiter(
            player_id, each.points, now - each.created_at, _last_opponents(player_id)
        )
        for player_id, each in searches.items()
    ]
    for group in matchmaking.groups(waiters, preset.seats, social.blocked_pairs(searches)):
        _seat(preset, [searches[waiter.id] for waiter in group])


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
    if len(still_there) < len(searches) or social.blocked_pairs([p.pk for p in players]):
        return
    if unfit := [player for player in players if not eligibility.can_be_paired(player)]:
        rows.filter(player__in=unfit).delete()
        return
    seating.start_match(preset.terms, players, searches=rows)


def _last_opponents(player_id: int) -> frozenset[int]:
    last = Match.objects.of(player_id).order_by("-pk").first()
    return frozenset(seat.player_id for seat in last.seats) if last else frozenset()
