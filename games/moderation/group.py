"""The ready-made Moderators group. Its one permission opens all that they may see and do."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed

NAME = "Moderators"


def create(app_config: AppConfig, apps: Any = installed, **kwargs: Any) -> None:
    # It imports models, and this module is loaded before they can be.
    from django.contrib.auth.management import create_permissions

    # Django's own receiver, which makes permissions, runs after this one.
    create_permissions(app_config, apps=apps, **kwargs)
    try:
        apps.get_model("moderation", "Action")
        groups, permissions = (apps.get_model("auth", m).objects for m in ("Group", "Permission"))
    except LookupError:  # migrated only part of the way
        return
    moderate = permissions.filter(content_type__app_label="moderation", codename="moderate")
    groups.get_or_create(name=NAME)[0].permissions.add(*moderate)
