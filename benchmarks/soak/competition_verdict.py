"""What the API last said of each competition, held against the matches in the database.

The rules are written out again here, so that a mistake in the site's own cannot hide itself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from math import isclose

from benchmarks.soak.clients import Json, Record, Season
from benchmarks.soak.competitions import matches_of
from games.matches.models import Ending, Match

PRIZES = {("okiya", 2): [1, 0], ("iki", 3): [9, 5, 1], ("iki", 4): [10, 6, 3, 1]}
AWAY = Ending.NO_SHOW, Ending.NOT_BEGUN, Ending.WALK_OUT


def faults(record: Record) -> Iterator[str]:
    for season in record.seasons:
        shown = season.shown
        for fault in _faults(season, matches_from(shown)):
            yield f"{shown['name']}, season {shown['season']}: {fault}."


def matches_from(shown: Json) -> list[Match]:
    """By what the matches say of themselves, which finds one that its competition has lost."""
    origin = f"/competitions/{shown['id']}/"
    return list(Match.objects.filter(origin=origin).with_seats().order_by("pk"))


def _faults(season: Season, matches: list[Match]) -> Iterator[str]:
    shown = season.shown
    rows = [row for division in shown["divisions"] for row in division["standings"]]
    if shown["status"] != "finished":
        yield f"it is {shown['status']}, and should have finished"
    if sorted(row["player"] for row in rows) != sorted(season.entrants):
        yield "its standings do not have each entrant once"
    if (listed := sorted(matches_of(shown))) != (made := [match.pk for match in matches]):
        yield f"it lists the matches {listed}, but made {made}"
    yield from _attendance(rows, matches)
    for division in shown["divisions"]:
        players = [row["player"] for row in division["standings"]]
        own = [match for match in matches if set(_names(match)) & set(players)]
        if shown["kind"] == "arena":
            yield from _one_at_a_time(players, own)
        else:
            yield from _schedule(shown["game"], players, own)
        yield from _standings(shown["game"], division["standings"], own)


def _names(match: Match) -> list[str]:
    return [seat.player.username for seat in match.seats]


def _attendance(rows: list[Json], matches: list[Match]) -> Iterator[str]:
    """Every entrant kept trying."""
    for match in matches:
        if match.ending in AWAY or any(seat.left_by in AWAY for seat in match.seats):
            yield f"a player who kept trying was a no-show in match {match.pk}"
        elif not all(seat.rank for seat in match.seats):
            yield f"match {match.pk} has no result"
    for row in rows:
        if row["state"] != "entered":
            yield f"{row['player']} kept trying, but is {row['state']}"


def _schedule(game: str, players: list[str], matches: list[Match]) -> Iterator[str]:
    """In Okiya everyone meets everyone once, and in IKI everyone takes every seat once."""
    if game == "okiya":
        due = [f"{one} against {other}" for one, other in combinations(sorted(players), 2)]
        made = Counter(" against ".join(sorted(_names(match))) for match in matches)
    else:
        due = [f"{name} in seat {n}" for name in players for n in range(min(len(players), 4))]
        made = Counter(f"{name} in seat {n}" for m in matches for n, name in enumerate(_names(m)))
    for what in sorted({*due, *made}):
        if made[what] != due.count(what):
            yield f"{made[what]} matches have {what}, and {due.count(what)} should"


def _one_at_a_time(players: list[str], matches: list[Match]) -> Iterator[str]:
    """An arena has no schedule, so a match that was made twice shows as two at once."""
    if not matches:
        yield "nobody was paired"
    for player in players:
        for one, following in pairwise(match for match in matches if player in _names(match)):
            if not one.ended_at or one.ended_at > following.started_at:
                yield f"{player} was in matches {one.pk} and {following.pk} at once"


def _standings(game: str, rows: list[Json], matches: list[Match]) -> Iterator[str]:
    results = [_points(game, match) for match in matches]
    points: dict[str, float] = defaultdict(float)
    for result in results:
        for player, earned in result.items():
            points[player] += earned

    for row in rows:
        player = row["player"]
        if game == "okiya":  # Sonneborn-Berger
            theirs = [result for result in results if player in result]
            tie_break = sum(r[player] * points[o] for r in theirs for o in r if o != player)
        else:  # wins
            firsts = [seat for match in matches for seat in match.seats if seat.rank == 1]
            tie_break = sum(seat.player.username == player for seat in firsts)
        for column, due in ("points", points[player]), ("tie_break", tie_break):
            if not isclose(row[column], due, abs_tol=1e-5):
                yield f"{player} has {row[column]:g} as {column}, but the matches give {due:g}"
        # Further tie-breaks may part those who are level on these two.
        keys = [(each["points"], each["tie_break"]) for each in rows]
        own = row["points"], row["tie_break"]
        if not sum(key > own for key in keys) < row["rank"] <= sum(key >= own for key in keys):
            yield f"{player} has rank {row['rank']}, which does not fit the points"


def _points(game: str, match: Match) -> dict[str, float]:
    """Equals share the prizes of the places that they fill."""
    ranked = sorted((seat.rank, seat.player.username) for seat in match.seats if seat.rank)
    shares = defaultdict(list)
    for (rank, _), prize in zip(ranked, PRIZES[game, len(match.seats)], strict=False):
        shares[rank].append(prize)
    return {player: sum(shares[rank]) / len(shares[rank]) for rank, player in ranked}
