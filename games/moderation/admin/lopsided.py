"""Pairs of whom one nearly always wins. No rule can tell whether the other loses on purpose."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.ladder import models as ladder
from games.ladder.ladders import LADDERS
from games.ladder.models import LopsidedPair, Rating
from games.matches.models import Match
from games.moderation import powers
from games.moderation.admin import forms, log
from games.moderation.admin.base import ReadOnly, actor
from games.moderation.admin.lists import FEW_PLAYERS, LadderFilter, LongList, named
from games.moderation.admin.measures import Measure, WithMeasures
from games.moderation.services import results

MATCHES_SHOWN = 100
CRITERION = {"lead": ladder.LEAD, "times": ladder.TIMES_AS_MANY, "long_lead": ladder.LONG_LEAD}


def _count_annulled(request: HttpRequest, pair: LopsidedPair, annulled: results.Annulled) -> None:
    if done := annulled.done:
        sentence = ngettext("%d match annulled.", "%d matches annulled.", done)
        messages.success(request, sentence % done)
    if left := annulled.left:
        sentence = ngettext(
            "%d match in which staff played was skipped. Only a superuser can annul it.",
            "%d matches in which staff played were skipped. Only a superuser can annul them.",
            left,
        )
        messages.warning(request, sentence % left)


ANNUL: Measure[LopsidedPair] = Measure(
    "annul",
    _("Annul their matches"),
    _(
        "Their rated matches against each other on this ladder no longer count, whoever won, and "
        "the rating changes are reversed, also for anyone else in those matches. The players are "
        "told, without the reason. This cannot be undone."
    ),
    results.annul_between,
    powers.over_pair,
    forms.AnnulBetween,
    applies=lambda pair: pair.matches,
    grave=True,
    then=_count_annulled,
)


class OnlyLopsided(ChangeList):
    """It narrows only the list, so that a pair's page still opens after an annulment."""

    def get_queryset(self, request: HttpRequest, *args: Any, **kwargs: Any) -> QuerySet[Any]:
        pairs: QuerySet[Any] = super().get_queryset(request, *args, **kwargs)
        return pairs.filter(ladder.LOPSIDED)


@admin.register(LopsidedPair)
class LopsidedPairAdmin(ReadOnly, WithMeasures[LopsidedPair], LongList[LopsidedPair]):
    measures, argument = [ANNUL], "pair"
    change_list_template = "admin/moderation/lopsided_pairs.html"
    change_form_template = "admin/moderation/lopsided_pair.html"
    list_display = ["__str__", "wins", "losses", "draws", "points", "on_ladder", "played_at"]
    list_filter = [LadderFilter, "played_at"]
    search_help_text = _("The beginning of either player’s name.")
    ordering = ["-played_at", "-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LopsidedPair]:
        """As with reports, a moderator does not see themselves or a colleague."""
        pairs = LopsidedPair.objects.prefetch_related("rating__player", "opponent")
        if powers.administers(actor(request)):
            return pairs
        return pairs.filter(
            rating__player__is_staff=False,
            rating__player__is_superuser=False,
            opponent__is_staff=False,
            opponent__is_superuser=False,
        )

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return OnlyLopsided

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"criterion": CRITERION})

    def matching(self, word: str) -> Q:
        """A few ratings are spelt out, since an "or" across two tables would use no index."""
        theirs = Rating.objects.filter(named("player", word)).values_list("pk", flat=True)
        if len(few := list(theirs[: FEW_PLAYERS + 1])) <= FEW_PLAYERS:
            return Q(rating__in=few) | named("opponent", word)
        return named("rating__player", word) | named("opponent", word)

    def page_context(self, request: HttpRequest, row: LopsidedPair) -> dict[str, Any]:
        theirs = results.matches_between(row).defer("setup", "state").order_by("-pk")
        latest = list(theirs.with_seats().prefetch_related("early_losses")[:MATCHES_SHOWN])
        return {
            "criterion": CRITERION,
            "ladder": self.on_ladder(row),
            "evidence": [self._evidence(row, match) for match in latest],
            "most_shown": len(latest) == MATCHES_SHOWN and MATCHES_SHOWN,
            "log": log.latest(request, Q(match__in=latest)),
        }

    def _evidence(self, pair: LopsidedPair, match: Match) -> dict[str, Any]:
        ids = pair.rating.player_id, pair.opponent_id
        early = (e for e in match.early_losses.all() if {e.loser_id, e.winner_id} == set(ids))
        return {"match": match, "seats": [*map(match.seat_of, ids)], "early": next(early, None)}

    @admin.display(description=_("draws"))
    def draws(self, pair: LopsidedPair) -> int:
        return pair.draws

    @admin.display(description=_("ladder"))
    def on_ladder(self, pair: LopsidedPair) -> str:
        return str(LADDERS[pair.rating.ladder])
