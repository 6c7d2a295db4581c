"""Quick pairing: a queue for each preset."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import social
from accounts.models import User
from accounts.notifications import nudges
from games.ladder.services import rating_of
from games.lobby import alerts, broadcasts, eligibility, matchmaking, seating
from games.lobby.models import Search
from games.lobby.presets import PRESETS, Preset
from games.matches.models import Match, Status
from games.rules.game import Bot
from okiya_site.common.refusals import Refusal

BOT_OFFER_AFTER = timedelta(seconds=20)
LIVE_LIFETIME, CORRESPONDENCE_LIFETIME = timedelta(minutes=10), timedelta(days=7)
CONSIDERED = 60  # at once, longest waiting first


class Gathering(NamedTuple):
    """Enough players for a match, and how much longer they wait for others."""

    searches: list[Search]
    time_left: timedelta


def join(*, player: User, preset: Preset) -> Search:
    now = timezone.now()
    with transaction.atomic():
        seating.lock([player])
        eligibility.check_players(preset.terms, [player, *[None] * (preset.seats - 1)])
        eligibility.check_may_queue(player)
        fresh = {
            "points": rating_of(player, preset.terms.ladder).points,
            "live": preset.terms.is_live,
            "seen_at": now,
            "active_at": now,
        }
        search, _ = Search.objects.update_or_create(
            player=player,
            preset=preset.slug,
            match=None,
            defaults=fresh,
            create_defaults=fresh | {"alert_at": now + alerts.FIRST_ROUND_AFTER},
        )
        nudges.nudge(player.pk)
        broadcasts.lobby_changed("presets")
    pair(preset)
    return search


def leave(*, player: User, search_id: int) -> None:
    seating.end_searches(Search.objects.filter(player=player, pk=search_id))


@transaction.atomic
def leave_live_queues(*, player: User) -> None:
    seating.lock([player])
    seating.end_searches(Search.objects.filter(player=player, live=True))


def resume_after_no_show(match: Match, **kwargs: object) -> None:
    """On a match's end: whoever came to it in vain, and did not call it off, searches on."""
    if match.status != Status.ABORTED or not match.absentees:
        return
    came = [s.player_id for s in match.stayers if s.present_until and s.number != match.ended_by]
    for search in Search.objects.filter(match=match, player__in=came):
        # Afterwards, because players are locked before their match.
        transaction.on_commit(partial(_resume, search), robust=True)


def _resume(search: Search) -> None:
    with suppress(Refusal):
        join(player=search.player, preset=PRESETS[search.preset])


def fitting_bot(search: Search) -> Bot:
    return min(search.terms.rules.bots, key=lambda bot: abs(bot.rating - search.points))


def pair(preset: Preset) -> None:
    for each in _gatherings(preset):
        if not each.time_left:
            _seat(preset, each.searches)
        else:  # their pages count down, and learn of a newcomer
            for search in each.searches:
                nudges.nudge(search.player_id)


def gathering_of(search: Search) -> Gathering | None:
    """Return the group with which this player would be seated, if it is waiting for more."""
    if not (preset := PRESETS[search.preset]).gathering_time:
        return None
    return next((each for each in _gatherings(preset) if search in each.searches), None)


def _gatherings(preset: Preset) -> list[Gathering]:
    now, queue = timezone.now(), Search.objects.present().filter(preset=preset.slug)
    searches = {s.player_id: s for s in queue.select_related("player").order_by("pk")[:CONSIDERED]}
    if len(searches) < preset.seats:
        return []
    waiters = [
        matchmaking.Waiter(
            player_id, each.points, now - each.created_at, _last_opponents(player_id)
        )
        for player_id, each in searches.items()
    ]

    def time_left(group: list[matchmaking.Waiter]) -> timedelta:
        if len(group) == preset.most_seats:
            return timedelta()
        gathered_for = matchmaking.time_with_enough(group, preset.seats)
        return max(timedelta(), preset.gathering_time - gathered_for)

    blocked = social.blocked_pairs(searches)
    return [
        Gathering([searches[waiter.id] for waiter in group], time_left(group))
        for group in matchmaking.groups(waiters, preset.most_seats, blocked, fewest=preset.seats)
    ]


def forget_old() -> None:
    now = timezone.now()
    lately = Q(seen_at__gte=now - LIVE_LIFETIME)
    this_week = Q(live=False, seen_at__gte=now - CORRESPONDENCE_LIFETIME)
    old = Search.objects.exclude(lately | this_week)
    seating.end_searches(old)
    old.delete()  # those that were paired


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
        seating.end_searches(rows.filter(player__in=unfit))
        return
    seating.start_match(preset.terms, players, searches=rows)


def _last_opponents(player_id: int) -> frozenset[int]:
    last = Match.objects.of(player_id).order_by("-pk").first()
    return frozenset(seat.player_id for seat in last.seats) if last else frozenset()
