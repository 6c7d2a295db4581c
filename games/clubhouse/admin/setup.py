"""The admin's pages for the logo, the test mail and the checklist."""

from dataclasses import asdict
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from PIL.Image import Image

from accounts.models import Club
from accounts.notifications import smtp
from accounts.requests import PlayerRequest, View
from games.clubhouse import logos, pictures, trial_mail
from games.moderation import powers
from okiya_site.common import links
from okiya_site.common.refusals import Refusal

MAIL_ANSWER = "test_mail"  # in the session


class LogoForm(forms.Form):
    logo = forms.FileField(
        label=_("Picture"),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )

    def clean_logo(self) -> Image:
        file = self.cleaned_data["logo"]
        if file.size > pictures.MOST_MEGABYTES * 1024 * 1024:
            too_large = _("That file is too large. A logo may be up to %(megabytes)d MB.")
            raise forms.ValidationError(too_large % pictures.LIMITS)
        try:
            return pictures.read(file)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class AddressForm(forms.Form):
    to = forms.EmailField(label=_("Send it to"))


def for_admins(view: View) -> View:
    @wraps(view)
    def guarded(request: PlayerRequest) -> HttpResponse:
        if not powers.administers(request.user):
            raise PermissionDenied
        return view(request)

    return guarded


@for_admins
def change_logo(request: PlayerRequest) -> HttpResponse:
    form = LogoForm(request.POST, request.FILES) if request.method == "POST" else LogoForm()
    if form.is_valid():
        try:
            logos.replace(by=request.user, seen=request.POST.get("seen"), **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("The logo has been changed."))
        return redirect("change_logo")
    return _page(request, "logo", title=_("Logo"), form=form, limits=pictures.LIMITS)


@for_admins
@require_POST
def remove_logo(request: PlayerRequest) -> HttpResponse:
    try:
        logos.remove(by=request.user, seen=request.POST.get("seen"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("The logo has been removed."))
    return redirect("change_logo")


@for_admins
def send_test_mail(request: PlayerRequest) -> HttpResponse:
    """The answer waits in the session, so that a double click or a reload sends no second mail."""
    is_asked = request.method == "POST" and settings.SENDS_MAIL
    form = AddressForm(request.POST if is_asked else None, initial={"to": request.user.email})
    if form.is_valid():
        try:
            answer = trial_mail.send(by=request.user, to=form.cleaned_data["to"])
        except Refusal as refusal:
            form.add_error("to", str(refusal))
        else:
            request.session[MAIL_ANSWER] = asdict(answer) | form.cleaned_data
            return redirect("test_mail")
    if last := request.session.pop(MAIL_ANSWER, None):
        form.initial["to"] = last["to"]
    return _page(
        request,
        "test_mail",
        title=_("Test e-mail"),
        form=form,
        answer=last,
        sender=smtp.sender(),
        links_are_local=links.is_local(links.for_mail("/")),
    )


@for_admins
@require_POST
def show_checklist(request: PlayerRequest) -> HttpResponse:
    Club.objects.update_or_create(pk=1, defaults={"shows_checklist": "show" in request.POST})
    return redirect("admin:index")


def _page(request: PlayerRequest, name: str, **context: Any) -> HttpResponse:
    return render(
        request, f"admin/clubhouse/{name}.html", admin.site.each_context(request) | context
    )
