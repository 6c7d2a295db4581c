from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.moderation import powers
from games.moderation.admin.base import ReadOnly, actor
from games.moderation.admin.lists import LongList, named, numbered
from games.moderation.models import Action

SHOWN = 20


def latest(request: HttpRequest, about: Q) -> QuerySet[Action]:
    return powers.log_for(actor(request)).filter(about)[:SHOWN]


def last_number(about: Q) -> int:
    return Action.objects.filter(about).values_list("pk", flat=True).first() or 0


@admin.register(Action)
class ActionAdmin(ReadOnly, LongList[Action]):
    list_display = ["created_at", "kind", "player", "match", "by", "shown_reason"]
    list_filter = ["kind", "created_at"]
    player_lookup = "player"
    search_help_text = _("A name, a match’s number, or words from the reason.")
    fields = [
        "created_at",
        "kind",
        "player",
        "match",
        "by",
        "shown_reason",
        "shown_detail",
        "until",
    ]

    def matching(self, word: str) -> Q:
        worded = Q(reason__icontains=word) | Q(detail__icontains=word)
        return named("player", word) | named("by", word) | numbered("match", word) | worded

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        return powers.log_for(actor(request))
