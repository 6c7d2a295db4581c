"""The admin's import: choose a file, look its rows over, and then save them."""

from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.study.quiz.forms import EncodingForm, ImportForm
from games.study.quiz.importing import encodings, importer, table
from games.study.quiz.importing.errors import BadFile
from games.study.quiz.models import Upload

KEPT_FOR = timedelta(days=1)
ROWS_A_PAGE = 100


def import_questions(request: HttpRequest) -> HttpResponse:
    if "upload" not in request.GET:
        return _choose_file(request)
    if request.method != "POST":
        return _preview(request)
    encoding = EncodingForm(request.POST).chosen
    if "save" not in request.POST or encoding != EncodingForm(request.GET).chosen:
        return _go_to_preview(request.GET["upload"], encoding)  # nothing is saved unseen
    try:
        with transaction.atomic():
            # The deletion is also the claim: of two tabs, one deletes the row.
            if not (upload := _upload(request)) or not upload.delete()[0]:
                return _gone(request)
            return _save(request, bytes(upload.content), encoding)
    except BadFile:
        return _preview(request)


def _choose_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context = {"form": form, "megabytes": encodings.MOST_MEGABYTES, "most_rows": table.MOST_ROWS}
    if form.is_valid():
        file, encoding = form.cleaned_data["file"], EncodingForm(request.POST).chosen
        try:
            content = encodings.content_of(file)
            if "preview" not in request.POST:  # a program's post
                return _save(request, content, encoding)
        except BadFile as error:
            context["problems"] = error.problems
        else:
            Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
            upload = Upload.objects.create(name=file.name, content=content)
            return _go_to_preview(str(upload.pk), encoding)
    return _page(request, "import.html", context)


def _preview(request: HttpRequest) -> HttpResponse:
    if not (upload := _upload(request)):
        return _gone(request)
    form = EncodingForm(request.GET)
    context: dict[str, Any] = {"form": form, "upload": upload}
    try:
        read = encodings.text_of(bytes(upload.content), form.chosen)
        context["encoding_note"] = read.note
        context["report"] = report = importer.preview(read.text)
        context["page"] = Paginator(report.entries, ROWS_A_PAGE).get_page(request.GET.get("page"))
    except BadFile as error:
        context["problems"] = error.problems
    return _page(request, "preview.html", context)


def _save(request: HttpRequest, content: bytes, encoding: str) -> HttpResponse:
    read = encodings.text_of(content, encoding)
    report = importer.import_questions(read.text)
    messages.success(request, str(report))
    messages.info(request, read.note)
    for note in report.notes:
        messages.warning(request, note)
    return redirect("admin:quiz_question_changelist")


def _upload(request: HttpRequest) -> Upload | None:
    try:
        return Upload.objects.filter(pk=request.GET["upload"]).first()
    except ValidationError:  # not an id at all
        return None


def _gone(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("That file has been imported already, or is no longer kept."))
    return redirect("admin:quiz_question_import")


def _go_to_preview(upload: str, encoding: str) -> HttpResponse:
    query = {"upload": upload, "encoding": encoding}
    return redirect(reverse("admin:quiz_question_import", query=query))


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": _("Import questions")} | context
    return render(request, f"admin/quiz/{template}", context)
