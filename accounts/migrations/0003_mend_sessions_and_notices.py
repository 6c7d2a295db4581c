import re
from typing import Any

from django.db import migrations


def end_sessions_of_the_suspended(apps: Any, schema_editor: Any) -> None:
    """Or restoring these players would bring their old sessions back."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.filter(is_active=False).update(sessions_ended=1)


def keep_notices_on_the_site(apps: Any, schema_editor: Any) -> None:
    """A request's Daphne-Root-Path header could put another host in front of a notice's path."""
    notices = apps.get_model("accounts", "Notice").objects.using(schema_editor.connection.alias)
    for path in set(notices.values_list("path", flat=True)):
        ours = re.search(r"/(matches|challenges)/\w+/$", path)
        if ours and ours[0] != path:
            notices.filter(path=path).update(path=ours[0])
        elif not re.fullmatch(r"/([\w-]+/)*", path):
            notices.filter(path=path).update(path="/")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_submissions_and_ended_sessions")]

    operations = [
        migrations.RunPython(end_sessions_of_the_suspended, migrations.RunPython.noop),
        migrations.RunPython(keep_notices_on_the_site, migrations.RunPython.noop),
    ]
