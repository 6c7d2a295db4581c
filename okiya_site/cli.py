"""The `okiya` command: `manage.py` by another name."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    command = sys.argv[1:2]
    if command == ["solve"]:
        put_working_folder_last()
        # Loading the settings would make a data folder, which solving does not need.
        import_module("okiya_site.management.commands.solve").Command().run_from_argv(sys.argv)
        return
    if command == ["runserver"]:
        os.environ.setdefault("OKIYA_DEBUG", "1")
    load_settings()
    execute_from_command_line()


def load_settings() -> None:
    """Every kind of process begins here, so that a wrong setting is one line and no traceback."""
    put_working_folder_last()
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okiya_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def put_working_folder_last() -> None:
    """Daphne, Celery and `python -m` put it first, where a stray `games.py` would hide ours."""
    os.environ["PYTHONSAFEPATH"] = "1"  # as would each child process, such as a bot's
    with suppress(FileNotFoundError):  # the folder has been deleted
        if (here := Path.cwd()) != Path(__file__).resolve().parents[1]:
            sys.path.sort(key=lambda folder: Path(folder).resolve() == here)
