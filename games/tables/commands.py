"""An import on the command line: notes to standard error, and the counts as the last line."""

import codecs
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import translation

from games.rules.decoding import UNICODE
from games.tables import files
from games.tables.errors import BadFile
from games.tables.reports import Report
from games.tables.table import Source


def encoding_name(name: str) -> str:
    try:
        "a".encode(name)  # which also refuses a codec that is not for text, such as hex
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"“{name}” is not an encoding. Try utf-8 or cp1252.") from None
    return codecs.lookup(name).name


class ImportCommand(BaseCommand):
    columns: str  # for the help

    def run(self, source: Source, options: dict[str, Any]) -> Report:
        """Import the rows, unless it is a dry run. Raises `BadFile`."""
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=f"a CSV, TSV or XLSX file with {self.columns}")
        parser.add_argument(
            "--encoding",
            type=encoding_name,
            help="such as utf-8, cp1252, mac-roman or cp932; detected if it is left out",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would happen, and save nothing"
        )

    @translation.override(settings.LANGUAGE_CODE)
    def handle(self, *args: Any, **options: Any) -> None:
        file, encoding = options["file"], options["encoding"]
        try:
            with file.open("rb") as opened:
                source = files.read(files.content_of(opened), encoding or "")
            self.note(source.note)
            if not encoding and source.encoding not in ("", *UNICODE):
                self.note("That encoding is a guess. To choose another, use --encoding.")
            report = self.run(source, options)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except BadFile as error:
            raise CommandError(f"Nothing was imported from {file}.\n{error}") from None
        except DatabaseError as error:
            advice = "On a new or updated site, run `okiya migrate` first."
            raise CommandError(f"Cannot use the database: {error}. {advice}") from None
        for note in report.notes:
            self.note(note)
        if options["dry_run"]:
            self.note("This was a dry run, so nothing was saved.")
        self.stdout.write(str(report))

    def note(self, note: str) -> None:
        self.stderr.write(note, self.style.WARNING)
