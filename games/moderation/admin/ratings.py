from django.contrib import admin
from django.http import HttpRequest

from games.ladder.models import RatingChange
from games.moderation.admin.base import ReadOnly, is_row_number


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnly, admin.ModelAdmin[RatingChange]):
    list_display = ["created_at", "rating", "before", "change", "after", "match", "annuls"]
    list_filter = ["rating__ladder", "created_at"]
    list_select_related = ["rating__player", "match"]
    search_fields = ["^rating__player__username", "match__id__exact"]
    ordering = ["-id"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        if lookup == "rating__player":
            return is_row_number(value)
        return super().lookup_allowed(lookup, value, request)
