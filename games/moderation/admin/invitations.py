from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, Invitation, SignUp
from games.moderation import powers
from games.moderation.admin.base import ReadOnly
from games.moderation.admin.lists import SearchesNames
from games.moderation.admin.measures import Measure, WithMeasures
from games.moderation.services import club
from okiya_site.common import links

REVOKE: Measure[Invitation] = Measure(
    "revoke",
    _("Revoke"),
    _("Its link stops working."),
    club.revoke,
    lambda by, invitation: powers.moderates(by),
    applies=club.is_usable,
)


def caution(site: Club) -> str:
    if site.sign_up != SignUp.CLOSED:
        return ""
    return gettext(
        "Sign-up is closed, so no invitation works until a superuser changes that in the settings."
    )


@admin.register(Invitation)
class InvitationAdmin(ReadOnly, WithMeasures[Invitation], SearchesNames[Invitation]):
    measures, argument = [REVOKE], "invitation"
    list_display = ["__str__", "usable", "expires_at", "used_by"]
    list_select_related = ["used_by"]
    search_fields = ["note", "^used_by__username"]
    fields = ["note", "expires_at", "used_by"]

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.has_view_permission(request)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("club_measure", "invite")

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if "_saveasnew" in request.POST:  # Django's other way to add a row, which logs no reason
            return self.add_view(request)
        return super().changeform_view(request, object_id, *args, **kwargs)

    def page_context(self, request: HttpRequest, row: Invitation) -> dict[str, Any]:
        context = {"title": _("Invitation: %s") % row}
        if not club.is_usable(row):
            return context
        link = links.to_share(request, f"{reverse('account_signup')}?invitation={row.code}")
        only_local = links.is_local(link)
        return {**context, "link": link, "only_local": only_local, "caution": caution(Club.get())}

    @admin.display(description=_("usable"), boolean=True)
    def usable(self, invitation: Invitation) -> bool:
        return club.is_usable(invitation)
