from django.contrib import admin
from django.http import HttpRequest

from games.ladder.models import RatingChange
from games.moderation.admin.base import ReadOnly


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnly, admin.ModelAdmin[RatingChange]):
    list_display = ["created_at", "rating", "before", "change", "after", "match", "annuls"]
    list_filter = ["rating__ladder", "created_at"]
    list_select_related = ["rating__player", "match"]
    search_fields = ["^rating__player__username", "match__id__exact"]
    ordering = ["-id"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return lookup == "rating__player" or super().lookup_allowed(lookup, value, request)
