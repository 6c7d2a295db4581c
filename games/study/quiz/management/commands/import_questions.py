from typing import Any

from games.study.quiz.importing import importer
from games.study.quiz.importing.rows import REQUIRED
from games.tables.commands import ImportCommand
from games.tables.table import Source


class Command(ImportCommand):
    help = "Adds quiz questions from a file: all of them, or none."
    columns = f"the columns {', '.join(REQUIRED)} and, optionally, explanation"

    def run(self, source: Source, options: dict[str, Any]) -> importer.Report:
        return (importer.preview if options["dry_run"] else importer.import_questions)(source)
