from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from games.api import tokens
from games.lobby import services as lobby
from okiya_site.common.refusals import Refusal


class Command(BaseCommand):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--program", action="store_true", help="also mark the account as run by a program"
        )

    def handle(self, *, name: str, program: bool, **options: Any) -> None:
        if not (player := User.objects.named(name).first()):
            raise CommandError(f"Nobody here is called {name!r}.")
        try:
            secret = tokens.create(player=player, label="Command line")
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        if program:
            lobby.declare_program(player=player)
        self.stdout.write(secret)
