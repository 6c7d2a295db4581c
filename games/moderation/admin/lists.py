"""How the admin's lists are searched, and kept quick when they have a million rows."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.ladder.ladders import LADDERS
from games.moderation.admin.base import is_row_number
from games.rules.game import GAMES
from okiya_site.common.counting import CappedPaginator

Row = TypeVar("Row", bound=Model)
MOST_WORDS, FEW_PLAYERS = 8, 50


def named(field: str, beginning: str) -> Q:
    """The players are spelt out if they are few, so the database knows how many rows to expect."""
    ids = User.objects.filter(username__begins=beginning).values_list("pk", flat=True)
    if len(some := list(ids[: FEW_PLAYERS + 1])) <= FEW_PLAYERS:
        return Q(**{f"{field}__in": some})
    return Q(**{f"{field}__username__begins": beginning})


def numbered(field: str, word: str) -> Q:
    return Q(**{field: int(word)}) if is_row_number(word) else Q()


def words_of(search: str) -> list[str]:
    """Any of them may be a name, and so each is read as one."""
    return names.split(search.replace("\0", " "))[:MOST_WORDS]


class SearchesNames(admin.ModelAdmin[Row]):
    """For a short list, which Django's own search suits."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        return super().get_search_results(request, queryset, " ".join(words_of(search_term)))


class LongList(admin.ModelAdmin[Row]):
    """Counts only a few pages ahead, and leaves the form of a search to `matching`."""

    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    search_fields = ["pk"]  # any at all brings the search box
    player_lookup = ""  # by which a link may narrow the list to one player's rows

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django allows any column, by which the hidden part of a deal could be felt out."""
        if lookup == self.player_lookup:
            return is_row_number(value)
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.partition("__")[0] in offered and super().lookup_allowed(
            lookup, value, request
        )

    def matching(self, word: str) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        return queryset.filter(*map(self.matching, words_of(search_term))), False

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Row], per_page: int, *args: Any, **kw: Any
    ) -> CappedPaginator:
        return CappedPaginator(queryset, per_page, request.GET.get(PAGE_VAR))


# Django's own filter would read the whole table to learn these choices.
class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(slug, game.name) for slug, game in GAMES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Row]) -> QuerySet[Row]:
        return queryset.filter(game=self.value()) if self.value() in GAMES else queryset


class LadderFilter(admin.SimpleListFilter):
    title = _("ladder")
    parameter_name = "ladder"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(slug, str(ladder)) for slug, ladder in LADDERS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Row]) -> QuerySet[Row]:
        return queryset.filter(rating__ladder=self.value()) if self.value() in LADDERS else queryset
