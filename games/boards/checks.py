"""A system check, which names any part that a game in the registry lacks."""

import pickle
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core.checks import Error
from django.core.exceptions import ValidationError
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import NoReverseMatch, reverse
from django.utils.module_loading import import_string
from pydantic import BaseModel

from accounts.models import User
from games.boards.registry import ENTRIES, Entry
from games.rules.game import Game

HINT = "See docs/adding-a-game.md."
SLUG = re.compile(r"[a-z][a-z0-9_]{0,19}")  # it must fit a column, an address and a CSS class


def check_games(**kwargs: Any) -> list[Error]:
    """Python itself names any abstract method that is missing, as the registry is imported."""
    errors = [
        Error(fault, hint=HINT, obj=type(entry.rules).__name__, id="boards.E001")
        for entry in ENTRIES
        for fault in _faults(entry)
    ]
    return errors or [Error(clash, hint=HINT, id="boards.E002") for clash in _clashes()]


def _faults(entry: Entry) -> Iterator[str]:
    game = entry.rules
    missing = [part for part in ("slug", "name", "summary", "bots") if not getattr(game, part, "")]
    for part in missing:
        yield f"The game has no `{part}`."
    if not missing:
        yield from _faults_of_rules(game)
        yield from _faults_of_pages(entry)
        yield from _faults_of_schemas(entry)


def _faults_of_rules(game: Game[Any]) -> Iterator[str]:
    if not SLUG.fullmatch(game.slug):
        yield "The `slug` must be up to 20 small letters, digits or _, beginning with a letter."
    if len(game.live_clocks) != 3:
        yield "`live_clocks` must hold three clocks: a fast, a steady and an unhurried one."
    if len(game.seats) > 1 and type(game).scores is Game.scores:
        yield "The number of `seats` varies, so the game needs a `scores` method."
    if game.prepares and type(game).prepare is Game.prepare:
        yield "The game `prepares` set-ups, so it needs a `prepare` method."
    for bot in game.bots:
        try:
            User(username=bot.name).clean_fields(exclude=["password"])
        except ValidationError as error:
            yield f"No account can have the bot's name “{bot.name}”. {error.messages[0]}"
    try:
        pickle.dumps(game)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        yield f"The game cannot be pickled for the bots' process: {error}"


def _faults_of_pages(entry: Entry) -> Iterator[str]:
    game = entry.rules
    templates = [f"boards/{game.slug}/_board.html"]
    if game.has_assists:
        templates.append(f"boards/{game.slug}/_assists.html")
    if game.has_review:
        templates.append(f"boards/{game.slug}/_review_button.html")
    if game.has_conditional_moves:
        parts = "_head.html", "_line.html", "_plan.html", "art.svg"
        templates += [f"boards/{game.slug}/{part}" for part in parts]
    if entry.cover:
        templates.append(entry.cover)
    if entry.rules_page:
        templates.append(entry.rules_page)
    else:
        yield "The entry has no `rules_page`."
    for name in templates:
        try:
            get_template(name)
        except TemplateDoesNotExist:
            yield f"The template {name} is missing."
    for part, path in ("presenter", entry.presenter), ("thumbnail", entry.thumbnail):
        try:
            if path:
                import_string(path)
        except ImportError as error:
            yield f"The `{part}` {path} cannot be imported: {error}"
    for _label, route in entry.more_pages:
        try:
            reverse(route)
        except NoReverseMatch:
            yield f"`more_pages` names the route “{route}”, which is missing."


def _faults_of_schemas(entry: Entry) -> Iterator[str]:
    for part in "state_schema", "setup_schema":
        schema = getattr(entry, part)
        if not (isinstance(schema, type) and issubclass(schema, BaseModel)):
            yield f"The entry's `{part}` must be a pydantic model."
        elif not hasattr(schema, "of"):
            yield f"The entry's `{part}` needs a class method `of(state)`."


def _clashes() -> Iterator[str]:
    schemas = {schema for entry in ENTRIES for schema in (entry.state_schema, entry.setup_schema)}
    for kind, names in {
        "games have the slug": [entry.rules.slug for entry in ENTRIES],
        "bots have the name": [bot.name.lower() for entry in ENTRIES for bot in entry.rules.bots],
        "schemas have the name": [schema.__name__ for schema in schemas],
    }.items():
        for name, count in Counter(names).items():
            if count > 1:
                yield f"Two {kind} “{name}”."
