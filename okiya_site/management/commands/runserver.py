import os
from typing import Any

from daphne.management.commands import runserver
from django.core.management import call_command
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from okiya_site.runtime import requirements
from okiya_site.runtime.server import EmbeddedServer


class Command(runserver.Command):  # type: ignore[misc]
    help = "Migrates, then runs the whole site for development, reloading when code changes."
    server_cls = EmbeddedServer

    def run(self, **options: Any) -> None:
        # The reloader's parent only watches. Each of its children claims the data in turn.
        if not options["use_reloader"] or os.environ.get(DJANGO_AUTORELOAD_ENV):
            requirements.of_embedded_server()
        super().run(**options)

    def check_migrations(self) -> None:
        call_command("migrate", verbosity=0, interactive=False)

    def get_application(self, options: dict[str, Any]) -> Any:
        return runserver.get_default_application()  # WhiteNoise serves the static files
