from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Count, QuerySet
from django.forms import Textarea
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from games.study.quiz.forms import ImportForm
from games.study.quiz.importing import importer, table
from games.study.quiz.importing.errors import BadFile
from games.study.quiz.models import Category, Question


@admin.register(Category)
class CategoryAdmin(admin.ModelAdmin[Category]):
    list_display = ["name", "size"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return super().get_queryset(request).annotate(size=Count("questions"))

    @admin.display(description=_("questions"), ordering="size")
    def size(self, category: Any) -> int:
        return int(category.size)


@admin.register(Question)
class QuestionAdmin(admin.ModelAdmin[Question]):
    list_display = ["question", "correct", "category", "model_written"]
    list_filter = ["category", "model_written"]
    search_fields = ["question", "correct"]
    formfield_overrides = {models.TextField: {"widget": Textarea({"rows": 3, "cols": 80})}}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.import_view)
        return [path("import/", view, name="quiz_question_import"), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        problems: list[str] = []
        if form.is_valid():
            try:
                report = importer.import_questions(form.cleaned_data["file"])
            except BadFile as error:
                problems = error.problems
            else:
                messages.success(request, str(report))
                for note in report.notes:
                    messages.warning(request, note)
                return redirect("admin:quiz_question_changelist")
        context = self.admin_site.each_context(request) | {
            "title": _("Import questions"),
            "form": form,
            "problems": problems,
            "megabytes": table.MOST_MEGABYTES,
            "most_rows": table.MOST_ROWS,
        }
        return render(request, "admin/quiz/import.html", context)
