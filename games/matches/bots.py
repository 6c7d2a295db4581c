"""Bots have accounts, so that they take seats and have profiles as people do."""

from typing import Any

from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.contrib.auth.hashers import make_password

from games.rules.game import GAMES


def create_accounts(using: str, apps: Apps = global_apps, **kwargs: Any) -> None:
    """Runs after every migration, and after a flush."""
    try:
        users = apps.get_model("accounts", "User").objects.using(using)
    except LookupError:  # migrated backwards
        return
    for game in GAMES.values():
        for bot in game.bots:
            users.get_or_create(
                username=bot.name, is_bot=True, defaults={"password": make_password(None)}
            )
