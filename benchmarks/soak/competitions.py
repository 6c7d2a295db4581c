"""A league of each game and an arena, organised and played through the API."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from random import Random
from threading import Event
from typing import cast

from django.utils import timezone

from benchmarks.soak import tables
from benchmarks.soak.clients import PATIENCE, Json, Person, Record, Season, Stuck
from games.competitions.models import Competition, Pairing

LEAGUE_TABLES = 3  # at a time, so that a season lasts for many strikes
ARENA_MINUTES = 3


class Club:
    """The entrants of one competition, of whom the first organises it.

    They play nowhere else, since an arena does not pair anyone who is in another live match.
    """

    def __init__(self, terms: Json, size: int, record: Record, *, short: bool) -> None:
        self.terms, self.record, self.short = terms, record, short
        self.name = f"{terms['game']}-{terms['kind']}"
        self.people = [Person(f"{self.name}{number}", record) for number in range(size)]
        status, made = self.people[0].call(
            "POST", "/competitions", terms | {"name": self.name, "rated": True}
        )
        if status != 201:
            raise Stuck(f"{self.name} cannot be made: {made}")
        self.ids: list[int] = [made["id"]]  # of its seasons
        for person in self.people:
            self.ask(person, "POST", "/join")

    def ask(self, person: Person, method: str = "GET", action: str = "") -> Json:
        status, reply = person.call(method, f"/competitions/{self.ids[-1]}{action}")
        # A start that went unanswered may have been made.
        if status != 200 and (status, action) != (409, "/start"):
            raise Stuck(f"{self.name} answers {method} {action} with {reply}")
        return reply

    def play_season(self, chance: Random, at_a_time: int) -> None:
        """Start it, and play each match that it shows until it is over."""
        self.ask(self.people[0], "POST", "/start")
        playing: dict[int, Future[None]] = {}
        busy_at = time.monotonic()
        with ThreadPoolExecutor(at_a_time) as threads:
            while (shown := self._look())["status"] == "running":
                for match_id in matches_of(shown):
                    if match_id not in playing:
                        own_chance = Random(chance.random())
                        playing[match_id] = threads.submit(self._play, match_id, own_chance)
                if _is_still_pairing(shown) or not all(each.done() for each in playing.values()):
                    busy_at = time.monotonic()
                elif time.monotonic() - busy_at > PATIENCE:
                    break  # and the verdict says that it has not finished
                self.record.pause(0.5)
        self.record.seasons.append(Season(shown, [person.name for person in self.people]))
        for each in playing.values():
            each.result()

    def _look(self) -> Json:
        """In an arena everyone asks, since that is what makes them present."""
        askers = self.people if self.terms["kind"] == "arena" else self.people[:1]
        return [self.ask(person) for person in askers][-1]

    def _play(self, match_id: int, chance: Random) -> None:
        seats = tables.Table(self.people, match_id, chance).look(self.people[0])["seats"]
        names = {seat["player"] for seat in seats}
        table = tables.Table([p for p in self.people if p.name in names], match_id, chance)
        for person in table.people.values():
            table.look(person)  # which is how they come to the board
        # A whole match of IKI for four would outlast the storm.
        played_out = self.terms["game"] == "okiya" and not self.short and chance.random() < 0.7
        fate = tables.Fate.PLAYED_OUT if played_out else tables.Fate.RESIGNED
        tables.play_to(fate, table, self.terms["game"])

    def find_next_season(self) -> None:
        last = self.ids[-1]
        _, current = self.people[0].call("GET", "/competitions")
        following = [each["id"] for each in cast(list[Json], current) if each["previous"] == last]
        if not following:
            raise Stuck(f"{self.name} has no season after {last}")
        self.ids += following


def matches_of(shown: Json) -> list[int]:
    return [match_id for division in shown["divisions"] for match_id in division["matches"]]


def _is_still_pairing(shown: Json) -> bool:
    return shown["kind"] == "arena" and datetime.fromisoformat(shown["ends_at"]) > timezone.now()


class Programme:
    """Every competition of a soak. It is made while the site is still up."""

    def __init__(self, record: Record, *, short: bool) -> None:
        def club(size: int, **terms: object) -> Club:
            return Club(terms, size, record, short=short)

        league = {"kind": "league", "clock": tables.SLOW}
        self._leagues = [
            club(3 if short else 10, game="okiya", repeats=True, **league),  # in two divisions
            club(3 if short else 5, game="iki", **league),
        ]
        clock = tables.CLOCKS["okiya"]
        self._arena = club(
            3 if short else 5, game="okiya", kind="arena", clock=clock, minutes=ARENA_MINUTES
        )
        self._record, self._start = record, Event()

    def play(self, threads: ThreadPoolExecutor, chance: Random) -> list[Future[None]]:
        """The arena starts now, and the leagues at `start_leagues`."""
        arena, own_chance = self._arena, Random(chance.random())
        return [
            threads.submit(arena.play_season, own_chance, len(arena.people)),
            *(threads.submit(self._play, each, Random(chance.random())) for each in self._leagues),
        ]

    def _play(self, league: Club, chance: Random) -> None:
        while not self._start.wait(0.1):
            self._record.pause(0)
        league.play_season(chance, LEAGUE_TABLES)
        if league.terms.get("repeats"):
            league.find_next_season()
            league.play_season(chance, LEAGUE_TABLES)

    def start_leagues(self) -> None:
        """Returns as soon as there is one match, when the rest are still to be made."""
        self._start.set()
        self._await_a_match(*self._leagues)

    def hurry_arena(self) -> None:
        """Bring its end forward, since the shortest arena is longer than a short soak."""
        self._await_a_match(self._arena)
        Competition.objects.filter(pk=self._arena.ids[0]).update(ends_at=timezone.now())

    def _await_a_match(self, *clubs: Club) -> None:
        ids = [club.ids[0] for club in clubs]
        started = Pairing.objects.filter(competition__in=ids).exclude(match=None)
        give_up = time.monotonic() + PATIENCE
        while not started.exists():
            if time.monotonic() > give_up:
                raise Stuck(f"the competitions {ids} start no match")
            self._record.pause(0.005)
