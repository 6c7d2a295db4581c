from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import label_for_field, lookup_field
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from games.moderation import powers
from games.moderation.admin.base import ReadOnly, actor, is_row_number
from games.moderation.admin.lists import SearchesNames
from games.rules.okiya import review
from games.study.review import accuracy
from games.study.review.models import Outlier

CRITERION = {
    "sight": review.HUMAN_SIGHT,
    "matches": accuracy.MATCHES_WEIGHED,
    "games": review.MANY_GAMES,
    "insight": round(100 * review.LEAST_INSIGHT),
    "sigmas": review.LEAST_SIGMAS,
}
FIGURES = ["games", "accuracy", "deep_choices", "by_luck", "insight", "sigmas", "listed_at"]


def _percent(number: float | None) -> str:
    return _("%(number)s%%") % {"number": floatformat(number, 0)}


@admin.register(Outlier)
class OutlierAdmin(ReadOnly, SearchesNames[Outlier]):
    change_list_template = "study/review/outliers.html"
    change_form_template = "study/review/outlier.html"
    list_display = ["player", *FIGURES]
    list_filter = ["player__is_active"]
    list_select_related = ["player"]
    search_fields = ["^player__username"]
    ordering = ["-listed_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Outlier]:
        """As with reports, a moderator does not see themselves or a colleague."""
        if powers.administers(actor(request)):
            return Outlier.objects.all()
        return Outlier.objects.filter(player__is_staff=False, player__is_superuser=False)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Outlier | None:
        """Django does not check the range of a key that is also a relation."""
        if not is_row_number(object_id):
            return None
        return super().get_object(request, object_id, from_field)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"criterion": CRITERION})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row: Outlier = context["original"]
        context |= {
            "title": str(row),
            "subtitle": None,
            "criterion": CRITERION,
            "figures": [
                (label_for_field(name, Outlier, self), lookup_field(name, row, self)[2])
                for name in FIGURES
            ],
            "evidence": accuracy.evidence(row.player).prefetch_related("match__seat_set__player"),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("accuracy"))
    def accuracy(self, row: Outlier) -> str:
        return _percent(row.tally.accuracy)

    @admin.display(description=_("hard moves right"))
    def deep_choices(self, row: Outlier) -> str:
        return f"{row.deep_sound} / {row.deep}"

    @admin.display(description=_("expected by luck"))
    def by_luck(self, row: Outlier) -> str:
        return floatformat(row.expected, 1)

    @admin.display(description=_("insight"))
    def insight(self, row: Outlier) -> str:
        return _percent(100 * row.tally.insight)

    @admin.display(description=_("standard deviations"))
    def sigmas(self, row: Outlier) -> str:
        return floatformat(row.tally.sigmas, 1)
