"""The `okiya` command: `manage.py` by another name."""

import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# With Python's own, a process spends a quarter of its start-up on looking for garbage.
GC_THRESHOLDS = 20_000, 20, 100


def main() -> None:
    command = sys.argv[1:2]
    if command == ["solve"]:
        # Loading the settings would make a data folder, which solving does not need.
        import_module("okiya_site.management.commands.solve").Command().run_from_argv(sys.argv)
        return
    if command == ["runserver"]:
        os.environ.setdefault("OKIYA_DEBUG", "1")
    load_settings()
    execute_from_command_line()


def load_settings() -> None:
    """Every kind of process begins here, so that a wrong setting is one line and no traceback."""
    gc.set_threshold(*GC_THRESHOLDS)
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okiya_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
