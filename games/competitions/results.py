"""From matches to results, and from results to standings."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from games.competitions import interruptions, standings
from games.competitions.models import Competition, Entrant, Outcome, Pairing
from games.matches import endings
from games.matches.models import Ending, Match, Status
from okiya_site.common import statements


def mark_stale(match: Match, **kwargs: object) -> None:
    """Leave the scoring to the sweep, since the match's players are waiting for its last move."""
    if match.origin:
        Pairing.objects.filter(match=match).update(is_stale=True)


def score_stale(competition: Competition) -> list[Pairing]:
    """Follow the matches that have ended or been annulled. Returns the pairings that this closed.

    The pairings are locked before their matches are read, so a later change marks them again.
    """
    stale = list(competition.pairings.filter(is_stale=True).select_for_update().order_by("pk"))
    matches = Match.objects.defer("setup", "state").with_seats()
    by_id = matches.in_bulk([pairing.match_id for pairing in stale])
    closed = [pairing for pairing in stale if not pairing.outcome]
    for pairing in stale:
        pairing.competition, pairing.is_stale = competition, False
        pairing.match = match = by_id[pairing.match_id]
        if match.annulled_at or not pairing.outcome:
            follow(pairing, match)
        pairing.save()
    update_standings(competition, {pairing.division for pairing in stale})
    return closed


def follow(pairing: Pairing, match: Match) -> None:
    """Give a pairing the result of its match, which is over."""
    ranks = ranks_from(match)
    record(pairing, Outcome.PLAYED if ranks else Outcome.VOID, ranks)


def ranks_from(match: Match) -> Sequence[int]:
    """Return the ranks that a match which is over gives its competition, or none."""
    if match.annulled_at:
        return []
    if match.status == Status.FINISHED:
        return [seat.rank or 0 for seat in match.seats]
    if match.ending == Ending.CALLED_OFF:  # by a suspension, which forfeits it
        return endings.leavers_last(match, [0] * len(match.seats))
    return []


def adjudicate(pairing: Pairing, match: Match, now: datetime) -> None:
    """Score a match that is still running at a league's closing date."""
    if result := match.terms.rules.result_if_ended_now(match.load()):
        standing, scores = result
    else:
        used = [each.total_seconds() for each in time_used(match, now)]
        standing, scores = tuple(standings.ranks_of(used)), ()
    record(pairing, Outcome.ADJUDICATED, endings.leavers_last(match, standing), scores)


def time_used(match: Match, now: datetime) -> list[timedelta]:
    """Return how long the match has waited for each seat.

    A player's own vacation is part of that, but an outage or the admins' pause is not, and on a
    clock of hours nor is their night.
    """
    interrupted = interruptions.since(match.started_at, now)
    clocks = match.clock.seats
    used, since = [timedelta()] * len(match.seats), match.started_at
    for seat, played_at in [*match.moves.values_list("seat", "played_at"), (match.to_move, now)]:
        if seat is not None:
            used[seat] += interruptions.served(clocks[seat], since, played_at, interrupted)
        since = played_at
    return used


def record(
    pairing: Pairing, outcome: Outcome, ranks: Sequence[int], scores: Sequence[int] = ()
) -> None:
    """Give a pairing its result, in memory. Without ranks it counts for nobody."""
    pairing.outcome, pairing.ranks, pairing.points, pairing.scores = outcome, list(ranks), [], []
    if not (ranks and pairing.match):
        return
    competition, seats = pairing.competition, pairing.match.seats
    pairing.scores = list(scores or (seat.score for seat in seats))
    pairing.points = standings.points_for(ranks, at_tables=competition.at_tables)
    if competition.is_arena and outcome == Outcome.PLAYED:
        # Even last place has points at a table, and they could be collected by leaving at once.
        for seat in seats:
            if seat.left_by:
                pairing.points[seat.number] = 0


def update_standings(competition: Competition, divisions: Collection[int]) -> None:
    """Work out these divisions afresh, and store what has changed."""
    for division in divisions:
        entrants = competition.entrants.in_table().filter(division=division)
        by_player = {entrant.player_id: entrant for entrant in entrants}
        for standing in standings_of(competition, division, by_player.values()):
            entrant = by_player[standing.player]
            due = standing.rank, standing.points, standing.tie_break
            if (entrant.rank, entrant.points, entrant.tie_break) != due:
                entrant.rank, entrant.points, entrant.tie_break = due
                statements.update(entrant, ["rank", "points", "tie_break"])


def standings_of(
    competition: Competition, division: int, entrants: Collection[Entrant]
) -> list[standings.Standing]:
    scored = competition.pairings.filter(division=division).exclude(outcome__in=["", Outcome.VOID])
    columns = scored.values_list("players", "ranks", "points", "scores")
    return standings.standings(
        [entrant.player_id for entrant in entrants],
        [standings.Result(*row) for row in columns],
        at_tables=competition.at_tables,
        withdrawn={entrant.player_id for entrant in entrants if entrant.is_out},
    )
