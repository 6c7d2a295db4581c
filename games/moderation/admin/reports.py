from typing import Any

from django.contrib import admin, messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from games.moderation import powers
from games.moderation.admin import forms, log, matches, player_measures, users
from games.moderation.admin.base import ReadOnly, actor
from games.moderation.admin.lists import LongList, named, numbered
from games.moderation.admin.measures import Measure, WithMeasures, buttons, page_of
from games.moderation.models import Report
from games.moderation.services import reports


def _back_to_queue(request: HttpRequest, report: Report, result: None) -> HttpResponse:
    messages.success(request, _("The report is closed."))
    return redirect("admin:moderation_report_changelist")


CLOSE: Measure[Report] = Measure(
    "close",
    _("Close report"),
    _("It no longer counts as open, but stays in the player’s history."),
    reports.close,
    powers.over_report,
    forms.Note,
    applies=lambda report: not report.closed_at,
    then=_back_to_queue,
)


@admin.register(Report)
class ReportAdmin(ReadOnly, WithMeasures[Report], LongList[Report]):
    measures, argument = [CLOSE], "report"
    change_form_template = "admin/moderation/report.html"
    list_display = ["__str__", "state", "reason", "excerpt", "reporter", "created_at"]
    list_filter = ["reason", "created_at"]
    player_lookup = "player"
    search_help_text = _("A name, a match’s number, or words from the report.")
    # The open ones, longest waiting first, then the most recently closed.
    ordering = [F("closed_at").desc(nulls_first=True), "pk"]
    fields = ["reason"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return powers.reports_for(actor(request)).select_related("player", "reporter", "match")

    def matching(self, word: str) -> Q:
        people = named("player", word) | named("reporter", word)
        return people | numbered("match", word) | Q(text__icontains=word)

    def page_context(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        here = page_of(row)
        context = {
            "standing": users.standing(row.player),
            "other_reports": row.player.reports.count() - 1,
            "player_buttons": buttons(request, player_measures.CONDUCT, row.player, here),
            "log": log.latest(request, Q(player=row.player)),
        }
        if match := row.match:
            context["match_buttons"] = buttons(request, matches.MEASURES, match, here)
            context["chat"] = match.chat.select_related("author").order_by("pk")
            context["erased"] = [seat for seat in match.people if seat.player.deleted_at]
        else:
            context["shared"] = reports.recent_matches(row.reporter, row.player)
        return context

    @admin.display(description=_("state"))
    def state(self, report: Report) -> str:
        return pgettext("report", "Closed") if report.closed_at else pgettext("report", "Open")

    @admin.display(description=_("text"))
    def excerpt(self, report: Report) -> str:
        return Truncator(report.text).chars(60)
