"""What programs and hosts may rely on. record.py runs this on a release's own code."""

import hashlib
import json
import re
from pathlib import Path

import django
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = "okiya_site", "games", "accounts"
DJANGOS_COMMANDS = "check", "createsuperuser", "migrate"  # those that the docs name


def routes(patterns, prefix=""):
    """As regular expressions, without the names of their groups, which no address shows."""
    for each in patterns:
        route = prefix + re.sub(r"^\^|\?P<\w+>|(\$|\\Z)$", "", each.pattern.regex.pattern)
        route = route.replace("\\-", "-")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        elif choice := re.search(r"\(((\w+\|)+\w+)\)", route):  # such as the admin's list of apps
            yield from (route.replace(choice[0], word) for word in choice[1].split("|"))
        else:
            yield route


def arguments():
    """Each with its command, and whether it is required."""
    for name, app in get_commands().items():
        if app.startswith(PACKAGES) or name in DJANGOS_COMMANDS:
            parser = load_command_class(app, name).create_parser("okiya", name)
            positions = iter(range(1, 10))
            for action in parser._actions:
                for word in action.option_strings or [f"argument {next(positions)}"]:
                    yield f"{name} {word}", action.required
                    yield from ((f"{name} {word} {each}", False) for each in action.choices or ())


def describe():
    # These need Django to have been set up.
    import okiya_site
    from games.api.v1 import api
    from okiya_site import environment, routing

    root = Path(okiya_site.__file__).parents[1]
    migrations = [file for name in PACKAGES for file in root.glob(f"{name}/**/migrations/0*.py")]
    return {
        "routes": sorted(set(routes(get_resolver().url_patterns))),
        "sockets": sorted(routes(routing.routes)),
        "arguments": sorted(name for name, _ in arguments()),
        "required arguments": sorted(name for name, required in arguments() if required),
        "settings": sorted(environment.VARIABLES),
        "queues": sorted(settings.CELERY_TASK_QUEUES),
        "migrations": sorted(
            f"{file.relative_to(root).as_posix()} {hashlib.sha256(file.read_bytes()).hexdigest()}"
            for file in migrations
        ),
        "openapi": json.loads(json.dumps(api.get_openapi_schema())),
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(describe()))
