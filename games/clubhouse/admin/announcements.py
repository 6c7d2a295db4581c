"""Writing to all members: the form, a preview with the number of recipients, then the sending."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Announcement
from games.clubhouse import announcements
from games.clubhouse.admin.writing import MarkdownField
from games.clubhouse.models import Article
from games.moderation import powers
from games.moderation.admin.base import ReadOnly, actor, is_row_number
from okiya_site.common import markdown
from okiya_site.common.refusals import Refusal


class AnnouncementForm(forms.Form):
    subject = Announcement._meta.get_field("subject").formfield()
    body = MarkdownField(label=_("Message"))

    def clean_subject(self) -> str:
        return " ".join(self.cleaned_data["subject"].split())


@admin.register(Announcement)
class AnnouncementAdmin(ReadOnly, admin.ModelAdmin[Announcement]):
    list_display = ["subject", "sent_at", "recipients"]
    fields = ["subject", "sent_at", "recipients", "text"]
    actions = None

    class Media:
        css = {"all": ["css/markdown.css"]}

    @admin.display(description=_("message"))
    def text(self, announcement: Announcement) -> str:
        return format_html('<div class="markdown">{}</div>', markdown.as_html(announcement.body))

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return powers.administers(actor(request))

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Its notices go with it, and so does any mail or push that has not left yet."""
        return powers.administers(actor(request))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list each member's notice."""
        return [str(each) for each in objs], {}, set(), []

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Messages to all members")})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        data = request.POST if request.method == "POST" else None
        form = AnnouncementForm(data, initial=_from_article(request.GET.get("article", "")))
        if form.is_valid() and "send" in request.POST:
            return _send(request, **form.cleaned_data)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Write to all members"),
            "form": form,
        }
        if form.is_valid() and "edit" not in request.POST:
            context["audience"] = announcements.audience()
            return render(request, "admin/clubhouse/announcement_preview.html", context)
        return render(request, "admin/clubhouse/announcement.html", context)


def _from_article(number: str) -> dict[str, Any]:
    found = is_row_number(number) and Article.objects.out().filter(pk=number).first()
    return {"subject": found.title, "body": found.body} if found else {}


def _send(request: HttpRequest, *, subject: str, body: str) -> HttpResponse:
    try:
        count = announcements.send(by=actor(request), subject=subject, body=body).recipients
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    else:
        sent = ngettext(
            "Your message was sent to %d member.", "Your message was sent to %d members.", count
        )
        messages.success(request, sent % count)
    return redirect("admin:accounts_announcement_changelist")
