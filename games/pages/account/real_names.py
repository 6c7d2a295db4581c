"""A member's real name, and whether other members see it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.forms import RealNameField
from accounts.models import User
from accounts.requests import PlayerRequest
from games.pages.account import services
from okiya_site.common.stale_forms import KeepsNewerValues


class RealNameForm(KeepsNewerValues, forms.Form):
    real_name = RealNameField(
        label=_("First and last name"),
        required=False,
        help_text=_("Optional. Only admins and moderators see it, unless you tick the box below."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    shows_real_name = forms.BooleanField(
        label=_("Show it to other members"),
        required=False,
        help_text=_("On your profile and in the members’ directory."),
    )

    def __init__(self, data: QueryDict | None = None, *, player: User) -> None:
        super().__init__(data, initial={name: getattr(player, name) for name in self.base_fields})


@login_required
def real_name(request: PlayerRequest) -> HttpResponse:
    form = RealNameForm(request.POST if request.method == "POST" else None, player=request.user)
    if not form.is_valid():
        return render(request, "account/real_name.html", {"name_form": form})
    services.save_preferences(player=request.user, **form.cleaned_data)
    if not request.user.real_name:
        messages.success(request, _("Saved. Your account has no real name."))
    elif request.user.shows_real_name:
        messages.success(request, _("Saved. Other members can see your real name."))
    else:
        messages.success(request, _("Saved. Only admins and moderators see your real name."))
    return redirect("account")
