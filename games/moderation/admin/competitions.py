from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.competitions.models import Competition, Entrant, Pairing, State
from games.competitions.templatetags.points import points
from games.matches.models import Match, Seat
from games.moderation import powers
from games.moderation.admin import forms
from games.moderation.admin.base import ReadOnly, is_row_number
from games.moderation.admin.lists import GameFilter, LongList, named, numbered
from games.moderation.admin.measures import Button, Measure, WithMeasures, buttons
from games.moderation.services import competitions
from games.rules.game import GAMES

CANCEL: Measure[Competition] = Measure(
    "cancel",
    _("Cancel competition"),
    _(
        "It ends without a winner or a next season, and its entrants are told. Running matches go "
        "on as ordinary ones. This cannot be undone."
    ),
    competitions.cancel,
    powers.over_competition,
    applies=lambda competition: not competition.is_over,
    grave=True,
)
REMOVE: Measure[Entrant] = Measure(
    "remove",
    _("Remove entrant"),
    _(
        "They come last, win no trophy, and cannot join this competition again or its next season. "
        "They lose their running matches, with no change to ratings. This cannot be undone."
    ),
    competitions.remove,
    powers.over_entrant,
    forms.ShownReason,
    applies=lambda entrant: entrant.state != State.REMOVED,
    grave=True,
)
CORRECT: Measure[Pairing] = Measure(
    "correct",
    _("Correct result"),
    _(
        "Enter each player’s place, with equal places for a draw. The standings and trophies are "
        "updated, but the match and its ratings stay as they are. To make it count for nobody, "
        "annul the match instead."
    ),
    competitions.correct,
    powers.over_result,
    forms.Correct,
    applies=lambda pairing: pairing.outcome,
    initial=lambda pairing: {
        "players": pairing.match.seats if pairing.match else [],
        "ranks": pairing.ranks,
    },
)


@admin.register(Competition)
class CompetitionAdmin(ReadOnly, WithMeasures[Competition], LongList[Competition]):
    measures, argument = [CANCEL], "competition"
    list_display = ["__str__", "kind", "game_name", "status", "starts_at", "organiser"]
    list_filter = ["status", "kind", GameFilter]
    list_select_related = ["organiser"]
    search_help_text = _("Words from its name, or the beginning of its organiser’s name.")
    ordering = ["-id"]
    fields = [
        "kind",
        "game_name",
        "rated",
        "status",
        "organiser",
        "starts_at",
        "ends_at",
        "ended_at",
    ]

    def matching(self, word: str) -> Q:
        return Q(name__icontains=word) | named("organiser", word)

    def page_context(self, request: HttpRequest, row: Competition) -> dict[str, Any]:
        only_its = {"competition": row.pk}
        lists = [
            Button(label, reverse(f"admin:competitions_{name}_changelist", query=only_its), False)
            for name, label in [("entrant", _("Entrants")), ("pairing", _("Results"))]
        ]
        return {"buttons": [*lists, *buttons(request, self.measures, row)]}

    @admin.display(description=_("game"), ordering="game")
    def game_name(self, competition: Competition) -> str:
        return GAMES[competition.game].name


class OfOneCompetition(ReadOnly):
    """A list that a competition's page narrows to its own rows."""

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup == "competition" and is_row_number(value)


@admin.register(Entrant)
class EntrantAdmin(OfOneCompetition, WithMeasures[Entrant], LongList[Entrant]):
    measures, argument = [REMOVE], "entrant"
    list_display = ["__str__", "division", "rank", "points", "state"]
    list_select_related = ["player", "competition"]
    search_help_text = _("The beginning of a player’s name.")
    ordering = ["-competition_id", "division", "rank"]
    fields = ["competition", "player", "state", "division", "rank", "points", "tie_break"]

    def matching(self, word: str) -> Q:
        return named("player", word)


@admin.register(Pairing)
class PairingAdmin(OfOneCompetition, WithMeasures[Pairing], LongList[Pairing]):
    measures, argument = [CORRECT], "pairing"
    list_display = ["__str__", "division", "result", "outcome"]
    search_help_text = _("A match’s number, or the beginning of a player’s name.")
    ordering = ["-id"]
    fields = ["competition", "division", "match", "result", "outcome"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pairing]:
        matches = Prefetch("match", Match.objects.defer("setup", "state").with_seats())
        return Pairing.objects.select_related("competition").prefetch_related(matches)

    def matching(self, word: str) -> Q:
        theirs = Seat.objects.filter(named("player", word)).order_by().values("match")
        return Q(match__in=theirs) | numbered("match", word)

    @admin.display(description=_("players and points"))
    def result(self, pairing: Pairing) -> str:
        seats = pairing.match.seats if pairing.match else []
        earned = [points(each) for each in pairing.points] or [""] * len(seats)
        return " – ".join(
            f"{seat} {each}".strip() for seat, each in zip(seats, earned, strict=True)
        )
