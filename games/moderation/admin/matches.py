from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.matches.models import Match, Move, Seat, Status
from games.moderation import powers
from games.moderation.admin import forms, log
from games.moderation.admin.base import ReadOnly, is_row_number
from games.moderation.admin.lists import GameFilter, LongList, named
from games.moderation.admin.measures import Measure, WithMeasures
from games.moderation.services import results

MEASURES: list[Measure[Match]] = [
    Measure(
        "extend",
        _("Extend deadline"),
        _("The player whose turn it is gets more time for this turn."),
        results.extend_deadline,
        powers.over_match,
        forms.Extend,
        applies=lambda match: not match.terms.is_live and match.mover and not match.bot_due_at,
        initial=lambda match: {"to_move": match.to_move},
        caution=lambda match: (
            _("It is %(name)s’s turn.") % {"name": match.mover} if match.mover else ""
        ),
        depends_on=lambda match: Q(match=match),
    ),
    Measure(
        "annul",
        _("Annul match"),
        _(
            "The result no longer counts, and any rating changes are reversed. The players are "
            "told, without the reason. This cannot be undone."
        ),
        results.annul,
        powers.over_match,
        applies=lambda match: match.status == Status.FINISHED and not match.annulled_at,
        grave=True,
    ),
]


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["number", "player", "score", "result", "rating", "rating_change"]


class MoveInline(ReadOnly, admin.TabularInline[Move, Match]):
    model = Move
    fields = ["number", "seat", "text", "played_at"]
    classes = ["collapse"]


@admin.register(Match)
class MatchAdmin(ReadOnly, WithMeasures[Match], LongList[Match]):
    """Without the chat, which is private until one of the players reports the match."""

    measures, argument = MEASURES, "match"
    list_display = ["__str__", "players", "clock", "rated", "status", "ending", "started_at"]
    list_filter = ["status", "rated", GameFilter, "ending", "started_at"]
    search_help_text = _("A match’s number, or the beginning of a player’s name.")
    player_lookup = "seat__player"
    ordering = ["-id"]
    fields = [
        *["players", "clock", "options_in_words", "rated", "status", "ending"],
        *["started_at", "deadline", "ended_at", "annulled_at"],
    ]
    inlines = [SeatInline, MoveInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.with_seats()

    def matching(self, word: str) -> Q:
        ids = Seat.objects.filter(named("player", word)).order_by().values("match")
        if is_row_number(word):  # as one list, since with "or" no index would be used
            return Q(pk__in=ids.union(Match.objects.filter(pk=int(word)).values("pk")))
        return Q(pk__in=ids)

    def page_context(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        return {"log": log.latest(request, Q(match=row))}

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return " – ".join(map(str, match.seats))

    @admin.display(description=_("time control"))
    def clock(self, match: Match) -> str:
        return str(match.terms.time_control)

    @admin.display(description=_("options"))
    def options_in_words(self, match: Match) -> str:
        return " · ".join(gettext(choice.label) for choice in match.terms.choices) or "-"
