from typing import Any

from django.db import migrations


def complete_roles(apps: Any, schema_editor: Any) -> None:
    """Superuser without Staff could not open the admin, and Staff alone saw nothing in it."""
    users, groups, log = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("accounts.User", "auth.Group", "moderation.Action")
    )
    users.filter(is_superuser=True).update(is_staff=True)
    # Staff who were given permissions of their own have a role already.
    staff = users.filter(is_staff=True, is_superuser=False, groups=None, user_permissions=None)
    for user in staff:
        user.groups.add(groups.get_or_create(name="Moderators")[0])
        log.create(kind="appoint", player=user, reason="They were staff without a role.")


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_superuser_log_entries"),
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [migrations.RunPython(complete_roles, migrations.RunPython.noop)]
