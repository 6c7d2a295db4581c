from itertools import count
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from games.clubhouse.admin.writing import MarkdownField
from games.clubhouse.models import Page
from games.moderation.admin.measures import page_of
from okiya_site.common.stale_admin import KeepsNewerValuesAdmin


class PageForm(forms.ModelForm[Page]):
    body = MarkdownField(label=_("Text"))

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("slug") == "":
            self.cleaned_data["slug"] = self._free_slug(self.cleaned_data.get("title", ""))

    def _free_slug(self, title: str) -> str:
        taken = set(Page.objects.exclude(pk=self.instance.pk).values_list("slug", flat=True))
        first = slugify(title)[:60] or "page"
        tries = (f"{first}-{number}" if number > 1 else first for number in count(1))
        return next(slug for slug in tries if slug not in taken)


@admin.register(Page)
class PageAdmin(KeepsNewerValuesAdmin[Page]):
    form = PageForm
    fields = ["kind", "title", "body", "published", "public", "slug", "position"]
    list_display = ["title", "published", "position", "updated_at"]

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        if kind := form.base_fields.get("kind"):  # js/markdown-editor.js follows a change of kind
            kind.widget.attrs["data-usually-public"] = " ".join(Page.USUALLY_PUBLIC)
        return form

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if (kind := request.GET.get("kind", "")) not in Page.Kind.values:
            return {}
        return {
            "kind": kind,
            "title": Page.Kind(kind).label,
            "published": "published" in request.GET,
            "public": kind in Page.USUALLY_PUBLIC,
        }

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A link to write the house rules leads to them if they have been begun."""
        kind = self.get_changeform_initial_data(request).get("kind")
        if request.method == "GET" and kind and (page := Page.objects.filter(kind=kind).first()):
            return redirect(page_of(page))
        return super().add_view(request, *args, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Saves take turns, so that two cannot pick the same address or kind."""
        with transaction.atomic():
            if request.method == "POST":
                Club.locked()
            return super().changeform_view(request, *args, **kwargs)

    def lock(self, request: HttpRequest, row: Page) -> None:
        Club.locked()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        written = set(Page.objects.values_list("kind", flat=True))
        missing = [kind for kind in Page.Kind if kind not in written]
        return super().changelist_view(request, {"title": _("Pages"), "missing": missing})

    def save_model(self, request: HttpRequest, obj: Page, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.published:
            messages.warning(request, _("This is a draft, so only admins can see it."))
