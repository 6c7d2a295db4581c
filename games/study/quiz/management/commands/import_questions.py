import codecs
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from games.rules.decoding import UNICODE
from games.study.quiz.importing import encodings, importer
from games.study.quiz.importing.errors import BadFile
from games.study.quiz.importing.table import REQUIRED


def encoding_name(name: str) -> str:
    try:
        "a".encode(name)  # which also refuses a codec that is not for text, such as hex
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"“{name}” is not an encoding. Try utf-8 or cp1252.") from None
    return codecs.lookup(name).name


class Command(BaseCommand):
    help = "Adds quiz questions from a CSV or TSV file: all of them, or none."

    def add_arguments(self, parser: CommandParser) -> None:
        columns = f"with the columns {', '.join(REQUIRED)} and, optionally, explanation"
        parser.add_argument("file", type=Path, help=columns)
        parser.add_argument(
            "--encoding",
            type=encoding_name,
            help="such as utf-8, cp1252, mac-roman or cp932; detected if it is left out",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would be added, and save nothing"
        )

    def handle(
        self, *args: Any, file: Path, encoding: str | None, dry_run: bool, **options: Any
    ) -> None:
        try:
            with file.open("rb") as opened:
                read = encodings.text_of(encodings.content_of(opened), encoding or "")
            self._note(read.note)
            if not encoding and read.encoding not in UNICODE:
                self._note("That encoding is a guess. To choose another, use --encoding.")
            report = (importer.preview if dry_run else importer.import_questions)(read.text)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except BadFile as error:
            raise CommandError(f"Nothing was imported from {file}.\n{error}") from None
        except DatabaseError as error:
            advice = "On a new or updated site, run `okiya migrate` first."
            raise CommandError(f"Cannot use the database: {error}. {advice}") from None
        for note in report.notes:
            self._note(note)
        if dry_run:
            self._note("This was a dry run, so nothing was saved.")
        self.stdout.write(str(report))

    def _note(self, note: str) -> None:
        self.stderr.write(note, self.style.WARNING)
