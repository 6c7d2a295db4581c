import errno
import os
import shlex
import shutil
import socket
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

from accounts.models import User
from okiya_site.data import upgrading
from okiya_site.logs import one_line
from okiya_site.runtime import address, requirements
from okiya_site.runtime.server import EmbeddedServer


class Command(BaseCommand):
    help = "Migrates, then runs the whole site in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 admits the local network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        requirements.of_embedded_server()
        host = free_address(host, port)
        try:
            upgrading.refuse_newer(upgrading.applied(connection), "The database")
            call_command("migrate", verbosity=0, interactive=False)
        except DatabaseError as error:
            name = "DATABASE_URL" if connection.vendor == "postgresql" else "OKIYA_DATA_DIR"
            raise CommandError(f"Cannot use the database in {name}: {one_line(error)}") from None
        welcome = self.welcome(host, port)
        connection.close()
        server = EmbeddedServer(
            application=import_string(settings.ASGI_APPLICATION),
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ready_callable=lambda: print(welcome, flush=True),
        )
        server.run()
        if not server.listening_addresses:
            raise CommandError(f"Cannot listen on port {port}.")

    def welcome(self, host: str, port: int) -> str:
        here, for_others = address.on_this_machine(host, port), address.for_others(host, port)
        lines = [f"Okiya is running at {settings.SITE_URL or here}/"]
        if for_others != here and not settings.SITE_URL:
            lines.append(f"On your local network: {for_others}/")
        lines.append(f"Its data is in {settings.DATA_DIR}")
        if not User.objects.filter(is_superuser=True).exists():
            lines.append(f"Create the first admin with: {own_command()} createsuperuser")
        return "\n".join([*lines, "Stop it with Ctrl+C."])


def free_address(host: str, port: int) -> str:
    """The host as an IP address, once the port is known to be free there."""
    if not 0 < port < 65536:
        raise CommandError("--port must be between 1 and 65535.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, place = min(found, key=lambda each: each[0] != socket.AF_INET)
        socket.create_server(place, family=family).close()
    except UnicodeError:
        raise CommandError(f"{host!r} is not a host name.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken: choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}:{port} ({error.strerror}).") from None
    return str(place[0])


def own_command() -> str:
    """How to call `okiya`, on the same data, from another terminal."""
    script = shutil.which("okiya", path=Path(sys.executable).parent) or "okiya"
    if os.name == "nt":
        return script
    if os.environ.get("OKIYA_DATA_DIR"):
        return f"OKIYA_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {shlex.quote(script)}"
    return shlex.quote(script)
