"""A player's results."""

from collections.abc import Callable

from django.core.paginator import Page
from django.db.models import Count, F, Q, QuerySet

from accounts.models import User
from games.matches.models import Match, Result, Seat, Status
from okiya_site.common import counting

Tally = dict[str, int]  # wins, draws and losses
COUNTED = Q(match__annulled_at=None, match__assisted=False)
HISTORY_PAGE = 20
ALWAYS_RECOUNTED, RECOUNT_MINUTES = 200, 10  # a player's latest seats, and how often the rest


def history(player: User, page_number: str | None) -> Page[Match]:
    """Paged by the seats' index, so that only the matches shown are read."""
    ids = _match_ids(player.pk).distinct()
    page = counting.CappedPaginator(ids, HISTORY_PAGE, page_number).get_page(page_number)
    page.object_list = list(Match.objects.filter(pk__in=list(page)).with_seats().order_by("-id"))
    return page


def latest_results(player: User, most: int) -> QuerySet[Match]:
    """The last to end, of the last few hundred that were begun."""
    begun_lately = Match.objects.filter(pk__in=_match_ids(player.pk)[:ALWAYS_RECOUNTED])
    return begun_lately.exclude(ended_at=None).with_seats().order_by("-ended_at")[:most]


def tally(player: User) -> Tally:
    def count(seats: QuerySet[Seat]) -> Tally:
        return seats.filter(COUNTED).aggregate(
            wins=Count("pk", filter=Q(result=Result.WIN)),
            draws=Count("pk", filter=Q(result=Result.DRAW)),
            losses=Count("pk", filter=Q(result=Result.LOSS)),
        )

    return _over_all_seats(player.pk, "tally", count)


def head_to_head(viewer_id: int, player: User) -> Tally:
    """From the viewer's side. At a larger table, whoever ranked higher won."""

    def count(seats: QuerySet[Seat]) -> Tally:
        # Whoever dropped out before play began has a rank, but no result.
        both_played = Q(result__in=Result.values, match__seat__result__in=Result.values)
        shared = seats.filter(COUNTED, both_played, match__seat__player=player)
        return shared.annotate(theirs=F("match__seat__rank")).aggregate(
            wins=Count("pk", distinct=True, filter=Q(rank__lt=F("theirs"))),
            draws=Count("pk", distinct=True, filter=Q(rank=F("theirs"))),
            losses=Count("pk", distinct=True, filter=Q(rank__gt=F("theirs"))),
        )

    return _over_all_seats(viewer_id, f"against.{player.pk}", count)


def _match_ids(player_id: int) -> QuerySet[Seat, int]:
    seats = Seat.objects.filter(player=player_id).order_by("-match_id")
    return seats.values_list("match", flat=True)


def _over_all_seats(player_id: int, name: str, count: Callable[[QuerySet[Seat]], Tally]) -> Tally:
    """A long history's older part is remembered, so a new result still shows at once."""
    seats = Seat.objects.filter(player=player_id)
    if not (edge := _match_ids(player_id)[ALWAYS_RECOUNTED:].first()):
        return count(seats)

    def count_older() -> tuple[int, list[int], Tally]:
        older = seats.filter(match__lte=edge)
        unended = older.filter(rank=None, match__status=Status.PLAYING)
        running = list(unended.values_list("match", flat=True))
        return edge, running, count(older.exclude(match__in=running))

    until, running, older = counting.remembered(f"{name}.{player_id}", count_older, RECOUNT_MINUTES)
    newer = count(seats.filter(Q(match__gt=until) | Q(match__in=running)))
    return {result: older[result] + newer[result] for result in older}
