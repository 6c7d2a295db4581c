"""What is wrong with a competition's schedule, results and standings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from games.competitions import results, schedules, standings
from games.competitions.models import Competition, Entrant, Outcome, Pairing, Status
from games.matches.models import Match
from okiya_site.common.personal_data import each

TRIES = 5  # to read a competition whole while it is being played


def competitions() -> Iterator[tuple[Competition, list[str]]]:
    """Each with its faults. One that changes while it is read is read again."""
    for competition in each(Competition.objects.exclude(status=Status.OPEN)):
        for _try in range(TRIES):
            revision, found = competition.revision, list(_faults(competition))
            competition.refresh_from_db()
            if not found or competition.revision == revision:
                yield competition, found
                break


def _faults(competition: Competition) -> Iterator[str]:
    try:
        for number, group in groupby(competition.entrants.by_standing(), lambda e: e.division):
            yield from _division(competition, number, list(group))
    except Exception as error:  # damaged data can break the arithmetic in any way
        yield f"it cannot be read ({error!r})"


def _division(competition: Competition, number: int, entrants: list[Entrant]) -> Iterator[str]:
    # The matches are read first, so that any which has ended has by then marked its pairing.
    in_division = Match.objects.filter(pairing__competition=competition, pairing__division=number)
    matches = in_division.defer("setup", "state").with_seats().in_bulk()
    pairings = list(competition.pairings.filter(division=number))
    for pairing in pairings:
        if competition.status == Status.FINISHED and not pairing.outcome:
            yield f"it is over, but match {pairing.match_id} has no result in it"
        if not pairing.is_stale and (match := matches.get(pairing.match_id)):
            yield from _result(competition, pairing, match)

    if not competition.is_arena and competition.status != Status.CANCELLED:
        schedule = schedules.tables if competition.at_tables else schedules.round_robin
        due = schedule([entrant.player_id for entrant in entrants])
        if _matches_of_each(due) != _matches_of_each(each.players for each in pairings):
            yield f"division {number} does not have the matches of its schedule"

    stored = {e.player_id: (e.rank, e.points, e.tie_break) for e in entrants}
    for standing in results.standings_of(competition, number, entrants):
        worked_out = standing.rank, standing.points, standing.tie_break
        if stored[standing.player] != worked_out:
            yield (
                f"player {standing.player} has the rank, points and tie-break "
                f"{stored[standing.player]} and should have {worked_out}"
            )


def _matches_of_each(tables: Iterable[Sequence[int]]) -> Counter[int]:
    return Counter(player_id for table in tables for player_id in table)


def _result(competition: Competition, pairing: Pairing, match: Match) -> Iterator[str]:
    if pairing.players != [seat.player_id for seat in match.seats]:
        yield f"match {match.pk} has other players than were paired"
    follows_match = pairing.outcome in ("", Outcome.PLAYED) or (
        match.annulled_at and pairing.outcome != Outcome.CORRECTED
    )
    if follows_match and not match.is_playing:
        due = list(results.ranks_from(match))
        if pairing.ranks != due or not pairing.outcome:
            yield f"match {match.pk} is scored as {pairing.ranks} and should be {due}"
    if pairing.ranks:
        prizes = standings.points_for(pairing.ranks, at_tables=competition.at_tables)
        for seat, points, prize in zip(match.seats, pairing.points, prizes, strict=True):
            if points != prize and not (competition.is_arena and seat.left_by and not points):
                yield f"match {match.pk} gives seat {seat.number} {points} points, and not {prize}"
