"""Where Python looks for modules."""

import os
import sys
from contextlib import suppress
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def put_working_folder_last() -> None:
    """Daphne, Celery and `python -m` put it first, where a stray `games.py` would hide ours."""
    with suppress(FileNotFoundError):  # the folder has been deleted
        if (here := Path.cwd()) != PROJECT:
            sys.path.sort(key=lambda folder: Path(folder).resolve() == here)
            os.environ["PYTHONSAFEPATH"] = "1"  # for child processes, such as the bots'
