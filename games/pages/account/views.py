from datetime import timedelta

from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import languages
from accounts.models import User
from accounts.requests import PlayerRequest
from games.matches import deadlines, vacations
from games.matches.models import Match
from games.pages.account import export, push, services
from games.pages.account.forms import PreferencesForm, SomePreferencesForm, VacationForm
from games.pages.account.real_names import RealNameForm
from okiya_site.common.downloads import Download
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Refusal

DOWNLOADS = Limit("downloads", times=5, seconds=3600)


def _has_fixed_night(player: User) -> bool:
    return Match.objects.playing().of(player.pk).filter(clock_hours__gt=0).exists()


@login_required
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = PreferencesForm(request.POST if request.method == "POST" else None, player=player)
    if form.is_valid():
        services.save_preferences(player=player, **form.cleaned_data)
        if "language" in form.changed_data:  # it replaces what was chosen in this browser's menu
            request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        with translation.override(languages.of_request(request)):
            messages.success(request, _("Your preferences are saved."))
            if {"time_zone", "night_starts"} & {*form.changed_data} and _has_fixed_night(player):
                messages.info(request, _("Matches that have begun keep your old night hours."))
        response = redirect("account")
        if "language" in form.changed_data:
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return response
    left = vacations.time_left(player.pk)
    days_left, hours_left = divmod(max(0, round(left / timedelta(hours=1))), 24)
    addresses = EmailAddress.objects.filter(user=player, email=player.email)
    context = {
        "form": form,
        "name_form": RealNameForm(player=player),
        "verified": addresses.filter(verified=True).exists(),
        "two_factor": is_mfa_enabled(player),
        "vacation": vacations.current(player.pk),
        "vacation_form": VacationForm(initial={"days": max(1, min(7, days_left))}),
        "days_left": days_left,
        "hours_left": hours_left,
        "blocks": player.blocks.select_related("player").order_by("player__username"),
    }
    return render(request, "account/overview.html", context | push.context(request))


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view keeps the choice in this browser, and leads back to the page."""
    language = languages.supported(request.POST.get("language", ""))
    if language and isinstance(request.user, User):
        services.save_preferences(player=request.user, language=language)
    return i18n.set_language(request)


@require_POST
def set_preference(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):  # a script would take a redirect for success
        return HttpResponse(status=403)
    form = SomePreferencesForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=400)
    services.save_preferences(player=request.user, **form.cleaned_data)
    return HttpResponse(status=204)


@require_POST
@login_required(redirect_field_name=None)
def start_vacation(request: PlayerRequest) -> HttpResponse:
    form = VacationForm(request.POST)
    if not form.is_valid():
        longest = {"days": vacations.ALLOWANCE.days}
        messages.error(request, _("A vacation lasts from 1 to %(days)d days.") % longest)
        return redirect("account")
    days = form.cleaned_data["days"]
    try:
        vacation = deadlines.start_vacation(player=request.user, days=days)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("account")
    if vacation.ends_at - vacation.started_at < timedelta(days=days):
        words = _(
            "Your vacation has begun. It is a little shorter, because you had no more time left."
        )
    else:
        words = _("Your vacation has begun.")
    messages.success(request, words)
    return redirect("account")


@require_POST
@login_required(redirect_field_name=None)
def end_vacation(request: PlayerRequest) -> HttpResponse:
    if vacations.current(request.user.pk):
        deadlines.end_vacation(player=request.user)
        messages.success(request, _("Welcome back. Your vacation is over."))
    else:
        messages.info(request, _("You are not on vacation, so nothing has changed."))
    return redirect("account")


@require_POST
@login_required(redirect_field_name=None)
@never_cache
def download_data(request: PlayerRequest) -> HttpResponseBase:
    if not DOWNLOADS.allows(request.user.pk):
        refusal = _("You can download your data %(times)d times an hour. Try again later.")
        messages.error(request, refusal % {"times": DOWNLOADS.times})
        return redirect("account")
    return Download(export.everything(request.user), f"{request.user}.json", "application/json")
