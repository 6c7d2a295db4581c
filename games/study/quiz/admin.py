from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Count, QuerySet
from django.forms import Textarea
from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from games.study.quiz import shipped
from games.study.quiz.importing.views import ImportQuestions
from games.study.quiz.models import Category, Question
from games.study.quiz.sources.bank import poser_of
from okiya_site.common.stale_admin import KeepsNewerValuesAdmin


@admin.register(Category)
class CategoryAdmin(KeepsNewerValuesAdmin[Category]):
    list_display = ["name", "size"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return super().get_queryset(request).annotate(size=Count("questions"))

    @admin.display(description=_("questions"), ordering="size")
    def size(self, category: Any) -> int:
        return int(category.size)


@admin.register(Question)
class QuestionAdmin(KeepsNewerValuesAdmin[Question]):
    list_display = ["question", "correct", "category", "model_written"]
    list_filter = ["category", "model_written"]
    search_fields = ["question", "correct"]
    formfield_overrides = {models.TextField: {"widget": Textarea({"rows": 3, "cols": 80})}}

    def get_fieldsets(self, request: HttpRequest, obj: Question | None = None) -> Any:
        [(name, options)] = super().get_fieldsets(request, obj)
        if obj and shipped.find(poser_of(obj)):
            options["description"] = _(
                "This question comes with the site, and each player sees it in their own language. "
                "If you change any of its words, everyone will see all of it as it is written here."
            )
        return [(name, options)]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.import_view)
        return [path("import/", view, name="quiz_question_import"), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponseBase:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return ImportQuestions.as_view()(request)
