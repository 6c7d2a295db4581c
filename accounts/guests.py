"""A guest is an account without a password, which signing up turns into a member's."""

import secrets

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts import timezones
from accounts.models import User
from okiya_site.common.rate_limits import Limit, network_asking

NEW_GUESTS = Limit("guests", times=10, seconds=3600)
ZONE_COOKIE = "zone"  # which js/preferences.js sets


def may_create(request: HttpRequest) -> bool:
    return NEW_GUESTS.allows(network_asking(request))


def create(time_zone: str = "") -> User:
    created = False
    while not created:
        # No member's name has a dot, so nobody can pass for a guest or take a guest's name.
        guest, created = User.objects.get_or_create(
            username=f"Guest.{secrets.randbelow(900_000) + 100_000}",
            defaults={"is_guest": True, "password": make_password(None), "time_zone": time_zone},
        )
    return guest


def log_in(request: HttpRequest) -> User:
    zone = request.COOKIES.get(ZONE_COOKIE, "")
    auth.login(request, guest := create(zone if zone in timezones.known() else ""))
    return guest
