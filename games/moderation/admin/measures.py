"""A measure is one thing that a moderator can do: a button, a page that asks why, a service."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path, reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.moderation.admin import forms, log
from games.moderation.admin.base import actor, is_row_number
from okiya_site.common.refusals import Refusal

Target = TypeVar("Target", bound=Model)


@dataclass(frozen=True)
class Measure(Generic[Target]):
    slug: str
    label: StrOrPromise
    explanation: StrOrPromise
    service: Callable[..., Any]
    allowed: Callable[[User, Target], bool]
    form: type[Form] = forms.Reason
    applies: Callable[[Target], object] = lambda target: True  # whether its button is shown
    grave: bool = False
    initial: Callable[[Target], dict[str, Any]] = lambda target: {}  # for its form
    caution: Callable[[Target], StrOrPromise] = lambda target: ""  # about how things stand now
    # The log entries that a moderator must know of before they act. The service takes `seen`.
    depends_on: Callable[[Target], Q] | None = None
    # Given the service's result, in place of saying "Done". It may answer with a page.
    then: Callable[[HttpRequest, Target, Any], HttpResponse | None] | None = None


@dataclass(frozen=True)
class Button:
    label: StrOrPromise
    url: str
    grave: bool


def page_of(row: Model, view: str = "change") -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk])


def offered(
    request: HttpRequest, measures: Iterable[Measure[Target]], target: Target
) -> list[Measure[Target]]:
    return [m for m in measures if m.allowed(actor(request), target) and m.applies(target)]


def buttons(
    request: HttpRequest, measures: Iterable[Measure[Target]], target: Target, back: str = ""
) -> list[Button]:
    return [
        button(measure, target, page_of(target, measure.slug), back)
        for measure in offered(request, measures, target)
    ]


def button(measure: Measure[Target], target: Target, path: str, back: str = "") -> Button:
    """Its link says how much of the log this page knew, in case it is followed much later."""
    query: dict[str, str | int] = {"next": back} if back else {}
    if measure.depends_on:
        query["seen"] = log.last_number(measure.depends_on(target))
    return Button(measure.label, f"{path}?{urlencode(query)}" if query else path, measure.grave)


def confirm(
    request: HttpRequest, measure: Measure[Target], target: Target, back: str, **subject: Target
) -> HttpResponse:
    """Ask for the reason, then call the service with `subject` and the form's fields."""
    if not measure.allowed(actor(request), target):
        raise PermissionDenied
    if url_has_allowed_host_and_scheme(asked := request.GET.get("next", ""), allowed_hosts=None):
        back = asked if asked.startswith("/") and asked.isprintable() else back
    data, initial = request.POST if request.method == "POST" else None, measure.initial(target)
    form, seen = measure.form(data, initial=initial), _seen(request)
    if form.is_valid():
        arguments = subject | form.cleaned_data | ({"seen": seen} if measure.depends_on else {})
        try:
            result = measure.service(by=actor(request), **arguments)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            then = measure.then or _say_done
            return then(request, target, result) or HttpResponseRedirect(back)
    context = {
        **admin.site.each_context(request),
        "title": _title(measure, target) if subject else measure.label,
        "measure": measure,
        "caution": measure.caution(target),
        "form": form,
        # They say what this page shows, which may be newer than what was posted.
        "hidden_fields": measure.form(initial=initial).hidden_fields(),
        "back": back,
    }
    if measure.depends_on:
        about = measure.depends_on(target)
        context["seen"] = log.last_number(about)
        context["meanwhile"] = seen is not None and log.latest(request, about & Q(pk__gt=seen))
    return render(request, "admin/moderation/confirm.html", context)


def _title(measure: Measure[Target], target: Target) -> str:
    return _("%(action)s: %(subject)s") % {"action": measure.label, "subject": target}


def _seen(request: HttpRequest) -> int | None:
    number = (request.POST if request.method == "POST" else request.GET).get("seen", "")
    return int(number) if is_row_number(number) else None


def _say_done(request: HttpRequest, target: Model, result: object) -> None:
    messages.success(request, _("Done. It is in the moderation log."))


class WithMeasures(admin.ModelAdmin[Target]):
    """Puts the measures' buttons on a row's page, and serves each at <pk>/<slug>/."""

    change_form_template = "admin/moderation/change_form.html"
    measures: Sequence[Measure[Target]]
    argument: str  # what the services call the row

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.measure_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        own = [
            path(f"<int:pk>/{m.slug}/", view, {"measure": m}, name=f"{prefix}_{m.slug}")
            for m in self.measures
        ]
        return own + super().get_urls()

    def measure_view(self, request: HttpRequest, pk: int, measure: Measure[Target]) -> HttpResponse:
        target = get_object_or_404(self.get_queryset(request), pk=pk)
        return confirm(request, measure, target, page_of(target), **{self.argument: target})

    def page_context(self, request: HttpRequest, row: Target) -> dict[str, Any]:
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := context["original"]:
            context |= {"title": str(row), "subtitle": None}
            context["buttons"] = buttons(request, self.measures, row)
            context |= self.page_context(request, row)
        return super().render_change_form(request, context, *args, **kwargs)
