from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts import invitations
from accounts.models import Club, Invitation, Mail
from games.moderation.admin.base import ReadOnly, short_date
from games.moderation.admin.invitations import measures, views
from games.moderation.admin.lists import SearchesNames
from games.moderation.admin.measures import WithMeasures
from okiya_site.common import links


def status(invitation: Any) -> str:
    """Of a row of the admin's own query."""
    cases = [
        (invitation.used_by_id, pgettext("invitation", "Joined")),
        (invitation.has_account, gettext("Joined without the link")),
        (invitation.revoked, pgettext("invitation", "Revoked")),
        (invitation.is_queued, gettext("Sending the e-mail")),
        (invitation.undeliverable, gettext("The e-mail could not be delivered")),
        (not invitation.is_usable, pgettext("invitation", "Expired")),
    ]
    return next((words for holds, words in cases if holds), gettext("Not joined yet"))


class JoinedFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("joined", pgettext("invitation", "Joined")),
            ("waiting", _("Not joined yet")),
            ("undeliverable", _("The e-mail could not be delivered")),
            ("revoked", pgettext("invitation", "Revoked")),
        ]

    def queryset(self, request: HttpRequest, queryset: Any) -> QuerySet[Invitation] | None:
        waiting = queryset.not_joined().filter(revoked=False)
        return {
            "joined": queryset.joined(),
            "waiting": waiting,
            "undeliverable": waiting.filter(undeliverable=True),
            "revoked": queryset.not_joined().filter(revoked=True),
        }.get(self.value() or "")


@admin.register(Invitation)
class InvitationAdmin(ReadOnly, WithMeasures[Invitation], SearchesNames[Invitation]):
    measures, argument = [measures.REMIND, measures.REVOKE], "invitation"
    list_display = ["person", "status", "email", "used_by", "mailed", "expires"]
    ordering = ["email", "-pk"]
    list_filter = [JoinedFilter]
    list_select_related = ["used_by"]
    search_fields = ["note", "email", "real_name", "used_by__real_name", "^used_by__username"]
    fields = ["person", "status", "email", "used_by", "mailed_at", "expires_at"]
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        queued = Exists(Mail.objects.filter(invitation=OuterRef("pk")))
        return Invitation.objects.with_accounts().annotate(is_queued=queued)

    def get_urls(self) -> list[URLPattern]:
        pages = {
            "import": views.ImportMembers.as_view(),
            "print": views.sheet,
            "remind": views.remind,
        }
        own = [
            path(f"{slug}/", self._guarded(view), name=f"accounts_invitations_{slug}")
            for slug, view in pages.items()
        ]
        return own + super().get_urls()

    def _guarded(self, view: Callable[..., Any]) -> Callable[..., HttpResponseBase]:
        def for_moderators(request: HttpRequest) -> Any:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request)

        return self.admin_site.admin_view(for_moderators)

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

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        site, reminder = Club.get(), measures.remind_all()
        context = {
            "title": gettext("Invitations"),
            "joined": Invitation.objects.joined().count(),
            "waiting": Invitation.objects.not_joined().filter(revoked=False).count(),
            "reminder": reminder.applies(site) and reminder.label,
            "caution": measures.caution(site),
        }
        return super().changelist_view(request, context)

    def page_context(self, request: HttpRequest, row: Invitation) -> dict[str, Any]:
        context = {"title": _("Invitation: %s") % row}
        if not row.is_usable:
            return context
        link = links.to_share(request, invitations.path(row))
        caution = measures.closed_caution(Club.get())
        return {**context, "link": link, "only_local": links.is_local(link), "caution": caution}

    @admin.display(description=_("for whom"), ordering="real_name")
    def person(self, invitation: Invitation) -> str:
        return str(invitation)

    @admin.display(description=_("status"))
    def status(self, invitation: Invitation) -> str:
        return status(invitation)

    @admin.display(description=_("last e-mail sent"), ordering="mailed_at")
    def mailed(self, invitation: Invitation) -> str | None:
        return short_date(invitation.mailed_at) if invitation.mailed_at else None

    @admin.display(description=_("expires"), ordering="expires_at")
    def expires(self, invitation: Invitation) -> str | None:
        return None if invitation.used_by_id else short_date(invitation.expires_at)
