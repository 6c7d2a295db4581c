from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from accounts.models import Club, SignUp
from games.moderation.roster import importer
from games.tables.commands import ImportCommand
from games.tables.table import Source


class Command(ImportCommand):
    help = "Invites the people in a member list: all of them, or none."
    columns = "a column of e-mail addresses and, optionally, of names"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            help="of the invitations; the site's default language if it is left out",
        )

    def run(self, source: Source, options: dict[str, Any]) -> importer.Report:
        if options["dry_run"]:
            report = importer.preview(source)
        else:
            name = options["file"].name.encode(errors="replace").decode()  # it may not be UTF-8
            language = options["language"] or ""
            report = importer.import_members(source, by=None, file_name=name, language=language)
        if options["dry_run"] or options["verbosity"] > 1:
            for entry in report.entries:
                person = entry.person
                who = f"{person.name} <{person.email}>".strip() if person.email else person.name
                self.note(f"{entry.outcome.label}: {who}")
        if report.new:
            self.note(_next_step())
        return report


def _next_step() -> str:
    if Club.get().sign_up == SignUp.CLOSED:
        return "Sign-up is closed, so no invitation is sent or works until an admin opens it."
    if settings.SENDS_MAIL:
        return "The invitations are sent by e-mail, while the site is running."
    return "EMAIL_URL is not set, so no e-mail is sent. Print the invitations in the admin."
