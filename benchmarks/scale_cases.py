"""What `benchmarks.scale` times: whole requests through the middleware, and whole sweeps."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from django.db import connection, transaction
from django.db.models import QuerySet
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import tasks as accounts
from accounts.models import Notice, Presence, User
from benchmarks.scale_seed import FIRST
from games.ladder import paging
from games.ladder.ladders import DEFAULT_LADDER
from games.ladder.models import LOPSIDED, Rivalry
from games.ladder.standings import standings
from games.lobby import tasks as lobby
from games.lobby.models import Challenge, Search
from games.matches import outages
from games.matches import tasks as matches
from games.matches.models import Heartbeat, Match, Vacation
from games.moderation import tasks as moderation
from games.study.puzzles import tasks as puzzles
from games.study.puzzles.models import Puzzler
from games.study.review import tasks as review
from games.study.review.models import TRIES, Review

DUE = 5
Timing = tuple[float, int]  # milliseconds and queries


def names() -> list[str]:
    return list(_cases())


def run(name: str) -> Timing:
    return _cases()[name]()


@cache
def _cases() -> dict[str, Callable[[], Timing]]:
    pages = {name: partial(_page, *page) for name, page in (_pages() | _admin_pages()).items()}
    return pages | {f"sweep: {name}": partial(_sweep, *each) for name, each in _sweeps().items()}


def _timed(work: Callable[[], object]) -> Timing:
    connection.queries_log.clear()
    with CaptureQueriesContext(connection) as queries:
        began = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - began), len(queries)


def _page(client: Client, path: str) -> Timing:
    def get() -> None:
        status = client.get(path).status_code
        assert status == 200, f"{path} gave {status}"

    # Those who were online stay so.
    online = Presence.objects.filter(seen_at__gt=_seeded_at() - timedelta(minutes=30))
    if online.filter(seen_at__lt=timezone.now() - timedelta(seconds=50)).exists():
        online.update(seen_at=timezone.now())
    return _timed(get)


@cache
def _seeded_at() -> datetime:
    return Presence.objects.latest("seen_at").seen_at


def _client(player: User) -> Client:
    client = Client()
    client.force_login(player)
    return client


def _ordinary() -> User:
    """Someone who has played the average number of matches."""
    return User.objects.get(pk=FIRST + User.objects.filter(pk__gt=FIRST).count() // 4)


def _pages() -> dict[str, tuple[Client, str]]:
    ladder = standings(DEFAULT_LADDER)
    low = ladder[ladder.count() * 9 // 10]
    heaviest = User.objects.get(pk=FIRST + 1)
    visitor, member, heavy = Client(), _client(low.player), _client(heaviest)
    return {
        "home, visitor": (visitor, "/"),
        "home, signed in": (member, "/"),
        "home, heaviest player": (heavy, "/"),
        "lobby": (member, "/lobby/"),
        "ladder": (visitor, "/ladder/"),
        "ladder, deep page": (visitor, f"/ladder/?after={paging.mark_of(low)}"),
        "ladder, own row far down": (member, f"/ladder/?around={paging.mark_of(low)}"),
        "ladder, search for a name": (visitor, f"/ladder/?q={low.player}"),
        "ladder, search for a letter": (visitor, "/ladder/?q=k"),
        "profile": (member, _ordinary().get_absolute_url()),
        "profile, heaviest player": (member, heaviest.get_absolute_url()),
        "profile, bot, seen by the heaviest": (heavy, "/players/Sparrow/"),
        "match, finished": (member, Match(pk=1).get_absolute_url()),
        "match, running": (
            _client(User.objects.get(username="iris")),
            Match(pk=2).get_absolute_url(),
        ),
    }


def _admin_pages() -> dict[str, tuple[Client, str]]:
    boss, player = _client(User.objects.get(username="boss")), _ordinary()
    lately = timezone.now() - timedelta(days=60)
    searches = {"a name": {"q": player.username}, "a letter": {"q": "k"}}
    lists: dict[str, tuple[str, dict[str, dict[str, Any]]]] = {
        "users": (
            "accounts/user",
            {
                "staff": {"is_staff__exact": 1},
                "not suspended": {"suspended": "no"},
                "joined lately": {"date_joined__gte": lately},
                "an address": {"q": player.email},
            },
        ),
        "matches": (
            "matches/match",
            {
                "aborted": {"status__exact": "aborted"},
                "a rare ending": {"ending__exact": "no_show"},
                "started lately": {"started_at__gte": lately},
                "a player's": {"seat__player": player.pk},
                "a number": {"q": 5000},
            },
        ),
        "rating changes": (
            "ladder/ratingchange",
            {"one ladder": {"ladder": "iki-live"}, "a player's": {"rating__player": player.pk}},
        ),
        "lopsided pairs": ("ladder/lopsidedpair", {"one ladder": {"ladder": "okiya-live"}}),
        "reports": ("moderation/report", {"one reason": {"reason__exact": "abuse"}}),
    }
    pair = Rivalry.objects.filter(LOPSIDED).latest("rating__player", "pk")
    pages = {
        "admin": (boss, "/admin/"),
        "admin lopsided pairs: one pair": (boss, f"/admin/ladder/lopsidedpair/{pair.pk}/change/"),
    }
    for name, (path, filters) in lists.items():
        views: dict[str, dict[str, Any]] = {"all": {}, **filters, **searches}
        for how, query in views.items():
            pages[f"admin {name}: {how}"] = boss, f"/admin/{path}/?{urlencode(query)}"
    return pages


def _sweep(task: Callable[[], object], rows: QuerySet[Any], due: dict[str, Any]) -> Timing:
    """Make a few rows due, sweep, and take it all back."""
    with transaction.atomic():
        Heartbeat.objects.update_or_create(source=outages.WEB, defaults={"at": timezone.now()})
        chosen = list(rows.order_by("pk").values_list("pk", flat=True)[:DUE])
        assert rows.model.objects.filter(pk__in=chosen).update(**due) == DUE
        timing = _timed(task)
        transaction.set_rollback(True)
    return timing


def _sweeps() -> dict[str, tuple[Callable[[], object], QuerySet[Any], dict[str, Any]]]:
    ago = timezone.now() - timedelta(hours=1)
    running = Match.objects.playing().filter(stopped=False)
    slow = running.filter(clock_seconds=0)
    hopeless = {"is_waiting": True, "tries": TRIES}  # so that no solving hides the sweep
    return {
        "matches, flags": (matches.sweep_matches, running.live(), {"deadline": ago}),
        "matches, warnings": (matches.sweep_matches, slow, {"warn_at": ago}),
        "matches, nothing due": (matches.sweep_matches, running, {"warned": False}),
        "vacations": (matches.sweep_vacations, Vacation.objects.all(), {"remind_at": ago}),
        "challenges": (lobby.sweep_challenges, Challenge.objects.waiting(), {"expires_at": ago}),
        "searches": (lobby.sweep_searches, Search.objects.all(), {"match": None}),
        "old searches and guests": (lobby.clear_out, Search.objects.all(), {"seen_at": ago}),
        "reviews": (review.sweep_reviews, Review.objects.all(), hopeless),
        "puzzles": (puzzles.refill_puzzles, Puzzler.objects.all(), {"may_run_short": True}),
        "mail": (accounts.deliver_mail, Notice.objects.all(), {"mail_at": ago}),
        "suspensions": (
            moderation.end_suspensions,
            User.objects.filter(is_active=False),
            {"suspended_until": ago},
        ),
    }
