"""Bots: their accounts, and how one is asked for its turn.

A bot has an account, so that it takes a seat and has a profile as people do. Its turn is a task,
which may be lost, so `Match.bot_due_at` says when to look into a turn that has not been played.
"""

from datetime import datetime
from typing import Any

from celery import signature
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.contrib.auth.hashers import make_password
from django.core.cache import cache
from django.core.management import CommandError
from django.utils import timezone

from games.matches import clocks
from games.matches.models import Match
from games.rules import searches
from games.rules.game import GAMES, Game
from okiya_site.common import process_pool, sweep, transactions
from okiya_site.common.after_commit import enqueue

QUICK_QUEUE, SLOW_QUEUE = "bots", "solver"
CHECK_EXPIRES = 600  # seconds, after which a worker that comes back skips it


def ask(match: Match) -> None:
    """Queue the turn of the bot that is to move, once the transaction has committed."""
    # By name, because the task calls the services, which call this.
    task = signature("games.matches.tasks.play_bot_turn", (match.pk, match.version))
    enqueue(task.set(queue=_queue_of(match.terms.rules)))


def choose_moves(match: Match) -> list[str]:
    """Search for the mover's turn, with no lock held. The match may change in the meantime.

    In a person's seat, the game's middle bot stands in.
    """
    assert match.mover
    assert match.bot_due_at
    game = match.terms.rules
    bot = game.bot_named(match.mover.player.username) or game.bots[len(game.bots) // 2]
    seen = game.dump(game.seen_by(match.load(), match.to_move))
    if match.bot_due_at < timezone.now() + clocks.BOT_PATIENCE / 2:
        _put_off(match.pk)  # it has queued for long, and must not seem lost during the search
    pool = process_pool.quick if game.has_quick_bots else process_pool.slow
    return pool.run(searches.bot_turn, game, bot, seen)


def look_into_late_turns() -> None:
    """Send a check down each queue that owes a turn.

    A late turn may be lost, or may only be waiting. The check queues behind it, so a turn that is
    still unplayed when the check arrives was lost.
    """
    now = timezone.now()
    if not (late := sweep.due(Match, "bot_due_at", now)):
        return
    slugs = Match.objects.filter(pk__in=late).values_list("game", flat=True).distinct()
    for queue in {_queue_of(GAMES[slug]) for slug in slugs if slug in GAMES}:
        # The sweep comes every second, and checks pile up while a queue has no worker.
        if not cache.add(f"checking:{queue}", True, clocks.BOT_PATIENCE.total_seconds()):
            continue
        check = signature("games.matches.tasks.resend_bot_turns", (queue, now.isoformat()))
        enqueue(check.set(queue=queue, expires=CHECK_EXPIRES))


def resend_lost_turns(queue: str, due_by: datetime) -> None:
    """Ask again for this queue's turns that were late when the check was sent, and still are."""
    slugs = [slug for slug, game in GAMES.items() if _queue_of(game) == queue]
    lost = Match.objects.filter(bot_due_at__lte=due_by, game__in=slugs)

    def resend(match_id: int) -> None:
        if match := _put_off(match_id, bot_due_at__lte=due_by):
            ask(match)

    sweep.each(lost.values_list("pk", flat=True), resend)


def create_accounts(using: str, apps: Apps = global_apps, **kwargs: Any) -> None:
    """Runs after every migration, and after a flush."""
    try:
        users = apps.get_model("accounts", "User").objects.using(using)
    except LookupError:  # migrated backwards
        return
    for game in GAMES.values():
        for bot in game.bots:
            if users.filter(username__iexact=bot.name, is_bot=False).exists():
                raise CommandError(
                    f"{game.name} has a bot called {bot.name}, but a player has that name. "
                    "Rename one of them."
                )
            users.get_or_create(
                username=bot.name, is_bot=True, defaults={"password": make_password(None)}
            )


def _queue_of(game: Game[Any]) -> str:
    return QUICK_QUEUE if game.has_quick_bots else SLOW_QUEUE


@transactions.brief()
def _put_off(match_id: int, **conditions: datetime) -> Match | None:
    """Give the bot more time, unless the match is busy. No page shows this column."""
    waiting = Match.objects.filter(pk=match_id, bot_due_at__isnull=False, **conditions)
    if match := waiting.select_for_update(skip_locked=True).defer("setup", "state").first():
        waiting.update(bot_due_at=timezone.now() + clocks.BOT_PATIENCE)
    return match
