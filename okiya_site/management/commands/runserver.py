from typing import Any

from daphne.management.commands import runserver
from django.core.management import call_command

from okiya_site.runtime.server import EmbeddedServer


class Command(runserver.Command):  # type: ignore[misc]
    help = "Migrates, then runs the whole site for development, reloading when code changes."
    server_cls = EmbeddedServer

    def check_migrations(self) -> None:
        call_command("migrate", verbosity=0, interactive=False)

    def get_application(self, options: dict[str, Any]) -> Any:
        return runserver.get_default_application()  # WhiteNoise serves the static files
