from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.clubhouse.admin.writing import MarkdownField
from games.clubhouse.models import Article
from okiya_site.common.stale_admin import KeepsNewerValuesAdmin


class ArticleForm(forms.ModelForm[Article]):
    body = MarkdownField(label=_("Text"))

    def clean_date(self) -> Any:
        """At the ends of the calendar, a date cannot be shown in every reader's time zone."""
        if (date := self.cleaned_data["date"]) and not 1900 <= date.year <= 2200:
            raise forms.ValidationError(_("Enter a year between 1900 and 2200."))
        return date


@admin.register(Article)
class ArticleAdmin(KeepsNewerValuesAdmin[Article]):
    form = ArticleForm
    fields = ["title", "body", "published", "date"]
    list_display = ["title", "state", "date"]
    search_fields = ["title", "body"]

    @admin.display(description=_("status"))
    def state(self, article: Article) -> str:
        if not article.published:
            return pgettext("article", "Draft")
        return pgettext("article", "Published") if article.is_out else gettext("Scheduled")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("News")})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Django pieces its title together, which in French gives "de article"."""
        context["title"] = _("Edit the article") if context["original"] else _("Write an article")
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Article, form: Any, change: bool) -> None:
        if obj.published and not obj.date:
            obj.date = timezone.now()
        super().save_model(request, obj, form, change)
        if not obj.published:
            messages.warning(request, _("This is a draft, so only admins can see it."))
        elif obj.is_out and "published" in form.changed_data:
            address = f"{reverse('admin:accounts_announcement_add')}?article={obj.pk}"
            offer = format_html('<a href="{}">{}</a>', address, _("Send it to all members"))
            messages.info(request, offer)
