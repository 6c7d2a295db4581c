from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from games.study.quiz.importing.errors import BadFile
from games.study.quiz.importing.importer import import_questions
from games.study.quiz.importing.table import REQUIRED


class Command(BaseCommand):
    help = "Adds quiz questions from a CSV or TSV file: all of them, or none."

    def add_arguments(self, parser: CommandParser) -> None:
        columns = f"with the columns {', '.join(REQUIRED)} and, optionally, explanation"
        parser.add_argument("file", type=Path, help=columns)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as content:
                report = import_questions(content)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except BadFile as error:
            raise CommandError(f"Nothing was imported from {file}.\n{error}") from None
        except DatabaseError as error:
            advice = "On a new or updated site, run `okiya migrate` first."
            raise CommandError(f"Cannot use the database: {error}. {advice}") from None
        for note in report.notes:
            self.stderr.write(note, self.style.WARNING)
        self.stdout.write(str(report))
