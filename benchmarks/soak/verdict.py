"""The clients' record, held against the database."""

import subprocess
from collections.abc import Iterator
from datetime import timedelta

from benchmarks.soak.clients import Record
from benchmarks.soak.sites import OKIYA
from benchmarks.soak.storm import Outage
from benchmarks.soak.tables import FLAG_SECONDS
from games.matches.models import Ending, Match
from games.matches.outages import OUTAGE
from tests.servers import PROJECT


def audit() -> list[str]:
    done = subprocess.run([*OKIYA, "audit"], cwd=PROJECT, capture_output=True, text=True)
    print("Audit:", done.stdout.strip(), flush=True)
    return (done.stdout + done.stderr).splitlines() if done.returncode else []


def moves(record: Record) -> Iterator[str]:
    """Every acknowledged move is in its place, and nobody has a move that they did not send."""
    stored = {}
    for match in Match.objects.with_seats().prefetch_related("moves"):
        # With no take-backs, a version is the number of moves so far that were not chance's.
        played = [(match.seats[m.seat], m.text) for m in match.moves.all() if m.seat is not None]
        for version, (seat, text) in enumerate(played):
            stored[match.pk, version] = move = seat.player.username, text
            if seat in match.stayers and record.sent.get((match.pk, version)) != move:
                yield f"Match {match.pk}: {move} at version {version} was never sent."
    for key in record.acknowledged:
        if stored.get(key) != record.sent[key]:
            yield f"Match {key[0]}: {record.sent[key]} at version {key[1]} is lost."


def clocks(record: Record, outages: list[Outage]) -> Iterator[str]:
    """Only those who stopped moving ran out of time, and they had all of it with the site up."""
    counted = [(since, until) for since, until in outages if until - since > OUTAGE]
    for match in Match.objects.filter(pk__in=record.attended).with_seats():
        timed_out = match.ending == Ending.NO_SHOW or any(
            seat.left_by in (Ending.TIME, Ending.NO_SHOW) for seat in match.seats
        )
        if match.pk not in record.left_to_flag:
            if timed_out:
                when = f"{match.ended_at:%X}"
                yield f"Match {match.pk}: a player who kept trying ran out of time at {when}."
        elif match.ending != Ending.TIME or not match.ended_at:
            yield f"Match {match.pk}: it should have ended on time."
        else:
            began, ended = match.moves.latest("number").played_at, match.ended_at
            overlaps = (min(ended, until) - max(began, since) for since, until in counted)
            served = ended - began - sum((max(o, timedelta()) for o in overlaps), timedelta())
            if served < timedelta(seconds=FLAG_SECONDS):
                yield f"Match {match.pk}: flagged after {served} with the site up."
