from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.read_only import ReadOnly
from games.matches.models import Match, Move, Seat


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["number", "player", "score", "result", "rating", "rating_change"]


class MoveInline(ReadOnly, admin.TabularInline[Move, Match]):
    model = Move
    fields = ["number", "seat", "text", "played_at"]
    classes = ["collapse"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["__str__", "players", "clock", "rated", "status", "ending", "started_at"]
    list_filter = ["status", "rated", "game", "ending", "started_at"]
    search_fields = ["id__exact", "^seat__player__username"]
    search_help_text = _("A match’s number, or the beginning of a player’s name.")
    ordering = ["-id"]
    fields = ["players", "clock", "options", "rated", "status", "ending", "started_at", "ended_at"]
    inlines = [SeatInline, MoveInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.with_seats()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return lookup == "seat__player" or super().lookup_allowed(lookup, value, request)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return " – ".join(map(str, match.seats))

    @admin.display(description=_("clock"))
    def clock(self, match: Match) -> str:
        return str(match.terms.clock)
