"""The questions that come with the site. They are model-written."""

from pathlib import Path
from typing import Any

from django.apps import apps as installed
from django.db import transaction

from games.study.quiz.importing.importer import import_questions
from games.study.quiz.models import Shipment

BANK = Path(__file__).with_name("bank.tsv")


def load_once(apps: Any = installed, **kwargs: Any) -> None:
    """After `migrate`. Admins' edits and deletions stay."""
    try:
        apps.get_model("quiz", "Shipment")
    except LookupError:  # migrated only part of the way
        return
    with transaction.atomic():
        if Shipment.objects.get_or_create(name=BANK.name)[1]:
            import_questions(BANK.read_text(encoding="utf-8"), model_written=True)
