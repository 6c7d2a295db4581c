"""The Account page's notifications: the devices, the kinds, a test, and what scripts ask."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Push
from accounts.notifications.push import devices, queue, vapid
from accounts.requests import PlayerRequest, is_member, is_partial
from games.pages.account import services
from games.pages.account.forms import PushKindsForm, SubscriptionForm
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Refusal

TESTS = Limit("push-tests", times=5, seconds=600)
SUBSCRIPTIONS = Limit("push-subscriptions", times=30, seconds=3600)


def context(request: PlayerRequest) -> dict[str, object]:
    tests = Push.objects.filter(device__player=request.user, notice=None)
    return {
        "push_devices": devices.of(request.user),
        "push_kinds": PushKindsForm(player=request.user),
        "being_tested": set(
            tests.filter(sent_at=None, attempts=0).values_list("device", flat=True)
        ),
    }


@require_safe
@never_cache
def state(request: HttpRequest) -> HttpResponse:
    """Tell `js/subscription.js` what this browser should have, and which notices still hold."""
    if not is_member(request):
        return JsonResponse({"isMember": False, "wanted": False, "notices": []})
    if device := devices.current(request):
        devices.follow_language(device)
    unseen = Push.objects.filter(device=device, notice__seen=False)
    return JsonResponse(
        {
            "isMember": True,
            "player": str(request.user.pk),
            "wanted": bool(device) or devices.WANTED in request.session,
            "endpoint": device and device.endpoint,
            "notices": list(unseen.values_list("notice", flat=True)),
            "key": vapid.public_key(),
            "saveTo": reverse("push_subscribe"),
            "csrfToken": get_token(request),
        }
    )


@require_POST
def subscribe(request: PlayerRequest) -> HttpResponse:
    if not is_member(request):  # a script would take a redirect for success
        return _refuse(_("You are no longer logged in."), status=403)
    if not SUBSCRIPTIONS.allows(request.user.pk):
        return _refuse(_("Too many tries. Try again in an hour."), status=429)
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return _refuse(_("Notifications could not be turned on in this browser."))
    try:
        devices.subscribe(request, **form.cleaned_data)
    except Refusal as refusal:
        return _refuse(str(refusal))
    return HttpResponse(status=204)


def _refuse(reason: str, status: int = 400) -> HttpResponse:
    return JsonResponse({"reason": reason}, status=status)


@require_safe
@login_required(redirect_field_name=None)
@never_cache
def device_list(request: PlayerRequest) -> HttpResponse:
    return render(request, "account/_push_devices.html", context(request))


@require_POST
@login_required(redirect_field_name=None)
def remove_device(request: PlayerRequest, device_id: int) -> HttpResponse:
    if device := request.user.push_devices.filter(pk=device_id).first():
        devices.remove(device)
    return _answer(request, _("That device gets no more notifications."))


@require_POST
@login_required(redirect_field_name=None)
def send_test(request: PlayerRequest) -> HttpResponse:
    if not devices.of(request.user):
        return _answer(request, _("Turn on notifications on a device first."), messages.ERROR)
    if not TESTS.allows(request.user.pk):
        refusal = _("You can send %(times)d tests in %(minutes)d minutes. Try again later.")
        figures = {"times": TESTS.times, "minutes": TESTS.seconds // 60}
        return _answer(request, refusal % figures, messages.ERROR)
    queue.add_test(request.user)
    return _answer(request, _("A test is on its way."))


@require_POST
@login_required(redirect_field_name=None)
def choose_kinds(request: PlayerRequest) -> HttpResponse:
    form = PushKindsForm(request.POST, player=request.user)
    # A tick has two values, so it cannot have been changed in two different ways.
    if form.is_valid():
        services.save_preferences(player=request.user, **form.cleaned_data)
        messages.success(request, _("Your notification choices are saved."))
    return redirect("account")


def _answer(request: PlayerRequest, words: str, level: int = messages.SUCCESS) -> HttpResponse:
    if is_partial(request):
        return render(request, "account/_push_devices.html", context(request) | {"said": words})
    messages.add_message(request, level, words)
    return redirect("account")
