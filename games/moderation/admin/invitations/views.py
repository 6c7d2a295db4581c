from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import invitations, languages
from accounts.models import Club, Invitation
from accounts.notifications import inviting
from games.moderation.admin.base import actor
from games.moderation.admin.invitations import measures
from games.moderation.admin.measures import confirm
from games.moderation.roster import importer
from games.tables.columns import plain
from games.tables.table import Source
from games.tables.views import ImportView
from okiya_site.common import links

LIST = "admin:accounts_invitation_changelist"
SLIPS_A_PAGE = 160  # each QR code takes a while to draw


class LanguageForm(forms.Form):
    language = forms.ChoiceField(label=_("Language of the invitations"), choices=settings.LANGUAGES)


class ImportMembers(ImportView):
    title = _("Import members")
    templates = "admin/accounts/invitation"
    list_page = LIST

    def get_context_data(self) -> dict[str, Any]:
        site = Club.get()
        return super().get_context_data() | {
            "caution": measures.caution(site),
            "will_mail": inviting.can_mail(),
            "language_form": LanguageForm(initial={"language": site.language}),
        }

    def preview(self, source: Source) -> importer.Report:
        return importer.preview(source)

    def save(self, source: Source, name: str) -> importer.Report:
        by = actor(self.request)
        language = languages.supported(self.request.POST.get("language", ""))
        return importer.import_members(source, by=by, file_name=name, language=language)

    def next_step(self, report: importer.Report) -> str:
        if report.new and inviting.can_mail():
            return gettext("The invitations are being sent by e-mail.")
        if report.new and not settings.SENDS_MAIL:
            return gettext("Now print the invitations, and hand them out.")
        return ""


def remind(request: HttpRequest) -> HttpResponse:
    return confirm(request, measures.remind_all(), Club.get(), reverse(LIST))


def sheet(request: HttpRequest) -> HttpResponse:
    """A slip to cut out for each invitation that can still be used."""
    waiting = sorted(Invitation.objects.not_joined().usable(), key=lambda each: plain(str(each)))
    page = Paginator(waiting, SLIPS_A_PAGE).get_page(request.GET.get("page"))
    shared = [(each, links.to_share(request, invitations.path(each))) for each in page]
    context = admin.site.each_context(request) | {
        "title": gettext("Print the invitations"),
        "page": page,
        "slips": [(invitation, link, links.qr_code(link)) for invitation, link in shared],
        "expired": Invitation.objects.awaited().filter(expires_at__lte=timezone.now()).count(),
        "caution": measures.closed_caution(Club.get()),
        "only_local": links.is_local(links.to_share(request, "/")),
    }
    return render(request, "admin/accounts/invitation/sheet.html", context)
