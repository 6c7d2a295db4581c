"""The page on which a player keeps their tokens."""

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import submissions
from accounts.notifications import alerts
from accounts.requests import PlayerRequest
from games.api import tokens
from games.api.forms import TokenForm
from games.lobby import services as lobby
from okiya_site.common.refusals import Refusal


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]  # a token outlives the session
@never_cache
def token_list(request: PlayerRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            # No redirect, which would mean storing the secret on the way.
            secret = tokens.create_once(player=request.user, label=form.cleaned_data["label"])
            alerts.token_made(request.user)
            form = TokenForm()
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "secret": secret,
        "tokens": request.user.tokens.order_by("-pk"),
        "most": tokens.MAX_TOKENS,
    }
    page = render(request, "api/tokens.html", context)
    return submissions.acted(page, then=request.path) if secret else page


@require_POST
@login_required(redirect_field_name=None)
def revoke_token(request: PlayerRequest, token_id: int) -> HttpResponse:
    if tokens.revoke(player=request.user, token_id=token_id):
        messages.success(request, _("That token is revoked, and no longer works."))
    return redirect("tokens")


@require_POST
@login_required(redirect_field_name=None)
def declare_program(request: PlayerRequest) -> HttpResponse:
    if request.POST.get("sure"):
        lobby.declare_program(player=request.user)
        messages.success(request, _("This account is now marked as run by a program."))
    else:
        messages.error(request, _("Tick the box first."))
    return redirect("tokens")
