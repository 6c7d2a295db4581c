from django.contrib import admin
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.ladder.models import RatingChange
from games.moderation.admin.base import ReadOnly, is_row_number
from games.moderation.admin.lists import LadderFilter, LongList, named


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnly, LongList[RatingChange]):
    list_display = ["created_at", "rating", "before", "change", "after", "match", "annuls"]
    list_filter = [LadderFilter, "created_at"]
    list_select_related = ["rating__player", "match"]
    search_help_text = _("A match’s number, or the beginning of a player’s name.")
    player_lookup = "rating__player"
    ordering = ["-id"]

    @admin.display(description=_("after"))
    def after(self, change: RatingChange) -> int:
        return change.after

    def matching(self, word: str) -> Q:
        theirs = named("rating__player", word)
        if not is_row_number(word):
            return theirs
        ids = RatingChange.objects.values("pk")  # as one list, as for matches
        return Q(pk__in=ids.filter(theirs).union(ids.filter(match=int(word))))
