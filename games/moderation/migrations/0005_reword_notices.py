from typing import Any

from django.db import migrations

REWORDED = {
    (
        "A moderator has annulled rated matches between you and %(name)s. They no longer count, "
        "and their rating points have gone back."
    ): (
        "A moderator has annulled rated matches between you and %(name)s. They no longer count, "
        "and their rating changes have been undone."
    ),
    (
        "A moderator has annulled what you recently lost to %(name)s, and returned your rating "
        "points (%(points)s)."
    ): (
        "A moderator has annulled your recent losses to %(name)s, and returned your rating "
        "points (%(points)s)."
    ),
}


def reword(apps: Any, schema_editor: Any) -> None:
    """A notice is translated by its English sentence, so stored ones must have the new one."""
    notices = apps.get_model("accounts", "Notice").objects.using(schema_editor.connection.alias)
    for old, new in REWORDED.items():
        notices.filter(template=old).update(template=new)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_names_in_the_admin"), ("accounts", "0001_initial")]

    operations = [migrations.RunPython(reword, migrations.RunPython.noop)]
