"""What a long list of matches and a preview cost the web process: `python -m benchmarks.lists`.

It makes a throw-away site on SQLite. The cases take turns, and the figures are this process's CPU
time, so a busy machine changes them little.
"""
# mypy: allow-untyped-calls

import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import Any

from benchmarks.scale import set_up

SIZES, ROUNDS = (3, 60, 300), 21
IKI_TURNS = 60  # about two thirds of a year for four


def player_with(matches: int) -> Any:
    """A logged-in client. A third of the matches are IKI's, and about half wait for the player."""
    from django.test import Client

    from accounts.models import User
    from games.matches import services
    from games.matches.terms import Terms, TimeControl
    from games.rules.game import GAMES

    players = [User.objects.create_user(f"{name}{matches}") for name in ("ann", "bo", "cy", "di")]
    chance = Random(matches)
    for number in range(matches):
        game, seats, turns = (GAMES["okiya"], 2, 5) if number % 3 else (GAMES["iki"], 4, IKI_TURNS)
        terms = Terms(game.slug, game.clean_options({}), TimeControl(days=3), rated=False)
        match = services.start(terms=terms, players=players[:seats])
        # Played in memory, because the list reads only the state.
        state = match.load()
        while game.turn(state) < turns:
            state = game.play(state, chance.choice(game.legal_moves(state)))
        match.keep(state)
        match.to_move = number % 2
        match.waiting_for = players[match.to_move]
        match.save()
    client = Client()
    client.force_login(players[0])
    return client


def compare(cases: dict[str, Callable[[], Any]]) -> None:
    """Print each case's median, and its ratio to the first case's."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    runs: dict[str, list[float]] = {name: [] for name in cases}
    queries = {}
    for _ in range(ROUNDS):
        for name, request in cases.items():
            with CaptureQueriesContext(connection) as asked:
                began = time.process_time()
                assert request().status_code == 200
                runs[name].append(1000 * (time.process_time() - began))
            queries[name] = len(asked)
    first = median(next(iter(runs.values())))
    for name, times in runs.items():
        print(f"{name:42}{median(times):8.1f}{median(times) / first:7.2f}{queries[name]:9}")
    print()


def measure() -> None:
    from django.core.cache import cache
    from django.core.management import call_command

    from accounts.models import Club

    call_command("migrate", verbosity=0)
    clients = {size: player_with(size) for size in SIZES}
    print(f"{'':42}{'CPU ms':>8}{'ratio':>7}{'queries':>9}")
    for page in "/", "/matches/your-turn/":
        compare({f"{page} with {size}": partial(each.get, page) for size, each in clients.items()})

    get, numbers = clients[SIZES[0]].get, count()

    def new_preview() -> Any:
        cache.clear()  # of its rate limits
        Club.objects.update_or_create(defaults={"name": f"Club {next(numbers)}"})
        return get("/previews/matches/2.png")

    compare(
        {
            "An Okiya match's page": partial(get, "/matches/2/"),
            "Its picture in a list": partial(get, "/matches/2/board.svg"),
            "An IKI match's picture": partial(get, "/matches/1/board.svg"),
            "A preview that must be drawn": new_preview,
            "One that has been": partial(get, "/previews/matches/2.png"),
        }
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        set_up(url="", folder=folder)
        measure()
