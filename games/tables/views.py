"""An import in the admin: choose a file, look its rows over, and then save them."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views import View
from django_stubs_ext import StrOrPromise

from games.tables import files, table
from games.tables.errors import BadFile
from games.tables.forms import EncodingForm, FileForm
from games.tables.models import Upload
from games.tables.reports import Report
from games.tables.table import Source

ROWS_A_PAGE = 100


class ImportView(View):
    title: StrOrPromise
    templates: str  # the folder with its `import.html` and `preview.html`
    list_page: str  # the name of the page to go back to

    def preview(self, source: Source) -> Report:
        raise NotImplementedError

    def save(self, source: Source, name: str) -> Report:
        """Save all of the rows or none, in a transaction of its own. Raises `BadFile`."""
        raise NotImplementedError

    def next_step(self, report: Any) -> str:
        """What to say after the counts, if anything."""
        return ""

    def get_context_data(self) -> dict[str, Any]:
        return admin.site.each_context(self.request) | {
            "title": self.title,
            "list_page": self.list_page,
            "megabytes": files.MOST_MEGABYTES,
            "unpacked_megabytes": files.MOST_UNPACKED_MEGABYTES,
            "most_rows": table.MOST_ROWS,
        }

    def get(self, request: HttpRequest) -> HttpResponse:
        if "upload" in request.GET:
            return self._show_preview()
        return self._page("import.html", form=FileForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        encoding = EncodingForm(request.POST).chosen
        if "upload" not in request.GET:
            return self._receive(FileForm(request.POST, request.FILES), encoding)
        if "save" not in request.POST or encoding != EncodingForm(request.GET).chosen:
            return self._go_to_preview(request.GET["upload"], encoding)  # nothing is saved unseen
        # The deletion is also the claim: of two tabs, one deletes the row.
        if not (upload := self._upload()) or not Upload.objects.filter(pk=upload.pk).delete()[0]:
            return self._gone()
        try:
            return self._import(upload, encoding)
        except BadFile:
            upload.save()  # for another encoding
            return self._show_preview()

    def _receive(self, form: FileForm, encoding: str) -> HttpResponse:
        if not form.is_valid():
            return self._page("import.html", form=form)
        file = form.cleaned_data["file"]
        try:
            upload = Upload(name=file.name, content=files.content_of(file))
            if "preview" not in self.request.POST:  # a program's post
                return self._import(upload, encoding)
        except BadFile as error:
            return self._page("import.html", form=form, problems=error.problems)
        upload.save()
        return self._go_to_preview(str(upload.pk), encoding)

    def _show_preview(self) -> HttpResponse:
        if not (upload := self._upload()):
            return self._gone()
        form, content = EncodingForm(self.request.GET), bytes(upload.content)
        context: dict[str, object] = {"upload": upload}
        if files.may_be_text(content):
            context["form"] = form
        try:
            context["source"] = source = files.read(content, form.chosen)
            report = self.preview(source)
        except BadFile as error:
            return self._page("preview.html", problems=error.problems, **context)
        page = Paginator(report.entries, ROWS_A_PAGE).get_page(self.request.GET.get("page"))
        return self._page("preview.html", report=report, page=page, **context)

    def _import(self, upload: Upload, encoding: str) -> HttpResponse:
        source = files.read(bytes(upload.content), encoding)
        report = self.save(source, upload.name)
        messages.success(self.request, str(report))
        if next_step := self.next_step(report):
            messages.info(self.request, next_step)
        if "upload" not in self.request.GET:  # or else the preview has said these
            messages.info(self.request, source.note)
            for note in report.notes:
                messages.warning(self.request, note)
        return redirect(self.list_page)

    def _upload(self) -> Upload | None:
        try:
            return Upload.objects.filter(pk=self.request.GET["upload"]).first()
        except ValidationError:  # not an id at all
            return None

    def _gone(self) -> HttpResponse:
        words = _("That file has been imported already, or is no longer kept.")
        messages.warning(self.request, words)
        return redirect(self.request.path)

    def _go_to_preview(self, upload: str, encoding: str) -> HttpResponse:
        query = urlencode({"upload": upload, "encoding": encoding})
        return redirect(f"{self.request.path}?{query}")

    def _page(self, template: str, **context: object) -> HttpResponse:
        context = self.get_context_data() | context
        return render(self.request, f"{self.templates}/{template}", context)
