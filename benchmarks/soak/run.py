"""Play through the storm, show that everything goes on, and judge."""

import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from threading import Timer

from django.db import connection

from benchmarks.soak import competition_verdict, storm, tables, verdict
from benchmarks.soak.clients import PATIENCE, Person, Record, Stuck
from benchmarks.soak.competitions import Programme
from benchmarks.soak.sites import Site
from games.matches.models import Match, Move

TABLES = 24


def run(site: Site, options: Namespace) -> list[str]:
    began, chance = time.monotonic(), Random(options.seed)
    strikes = storm.plan(site, options.kills, chance, short=options.short)
    plans = tables.plans(options.matches, short=options.short)
    record = Record(site.ports)
    people = [Person(f"player{n}", record) for n in range(max(12, options.matches // 6))]
    programme = Programme(record, short=options.short)
    _disconnect()
    limit = Timer(options.minutes * 60, record.called_off.set)
    faults, outages, playing = [], [], []

    with ThreadPoolExecutor(TABLES) as threads, ThreadPoolExecutor() as organisers:
        limit.start()
        try:
            competing = programme.play(organisers, Random(options.seed))
            for number, strike in enumerate(strikes):
                share = (len(plans) * n // len(strikes) for n in (number, number + 1))
                for plan in plans[slice(*share)]:
                    playing.append(
                        threads.submit(tables.play, plan, people, Random(chance.random()))
                    )
                if number == len(strikes) // 2 and not options.short:
                    faults += verdict.audit()  # in the thick of play
                record.pause(strike.after)
                if number == 0:  # which kills every web process, and so whichever starts a league
                    programme.start_leagues()
                    _disconnect()
                else:  # aim at a move that is on its way
                    record.sending.clear()
                    record.sending.wait(3)
                    time.sleep(chance.uniform(0, 0.03))
                print(f"{time.monotonic() - began:4.0f} s  {strike}", flush=True)
                if outage := storm.strike(site, strike):
                    outages.append(outage)
            if options.short:
                programme.hurry_arena()
            faults += _stuck(playing)
            ordinary = Match.objects.playing().filter(origin="")
            running = ordinary.exclude(pk__in=record.left_to_flag).with_seats()
            faults += _stuck([threads.submit(_go_on, match, people) for match in running])
            _await_flags(record)
            faults += _stuck(competing)
        except Stuck as reason:
            faults.append(f"Stuck: {reason}.")
        finally:
            limit.cancel()
            record.called_off.set()

    faults += [f"{name} died by itself." for name in site.dead()]
    faults += [*verdict.moves(record), *verdict.clocks(record, outages), *verdict.audit()]
    faults += competition_verdict.faults(record)
    _report(record, strikes, outages, time.monotonic() - began)
    _disconnect()
    return faults


def _disconnect() -> None:
    """This process has no use for connections to a database that is about to be killed."""
    connection.close()
    getattr(connection, "close_pool", lambda: None)()


def _stuck(work: list[Future[None]]) -> Iterator[str]:
    return (f"Stuck: {error!r}" for each in work if (error := each.exception()))


def _go_on(match: Match, everyone: list[Person]) -> None:
    """Play until another seat has had to act, and then once more."""
    names = {seat.player.username for seat in match.people}
    table = tables.Table([p for p in everyone if p.name in names], match.pk, Random(match.pk))
    first = table.look(table.host)
    table.play_until(lambda now: now["to_move"] != first["to_move"])
    second = table.look(table.host)
    table.play_until(lambda now: now["version"] > second["version"])


def _await_flags(record: Record) -> None:
    """Nobody touches these matches, so only the sweep can end them."""
    for _ in range(PATIENCE * 2):
        if not Match.objects.playing().filter(pk__in=record.left_to_flag).exists():
            return
        record.pause(0.5)


def _report(
    record: Record, strikes: list[storm.Strike], outages: list[storm.Outage], seconds: float
) -> None:
    def counts(title: str, tally: Counter[str]) -> None:
        each = ", ".join(f"{name} {count}" for name, count in sorted(tally.items()))
        print(f"{title}: {tally.total()} ({each})")

    endings = Match.objects.values_list("game", "ending")
    counts("Kills", Counter(name for strike in strikes for name in strike.victims))
    counts("Matches", Counter(f"{game} {ending or 'running'}" for game, ending in endings))
    counts("Acknowledged moves", Counter(record.acknowledged.values()))
    counts("Unanswered", record.unanswered)
    for shown in (season.shown for season in record.seasons):
        matches = competition_verdict.matches_from(shown)
        line = (
            f"{shown['name']}, season {shown['season']}: {shown['status']}, {len(matches)} matches"
        )
        if shown["kind"] == "league" and shown["season"] == 1 and outages:
            cut_short = sum(match.started_at > outages[0][0] for match in matches)
            line += f", {cut_short} of them made after the strike at its start"
        print(line)
    print(f"Stored moves: {Move.objects.count()}. Outages: {len(outages)}. Took {seconds:.0f} s.")
