"""A guest is an account without a password, which signing up turns into a member's."""

import secrets

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts.models import User
from okiya_site.common.rate_limits import Limit, network_asking

NEW_GUESTS = Limit("guests", times=10, seconds=3600)


def may_create(request: HttpRequest) -> bool:
    return NEW_GUESTS.allows(network_asking(request))


def create() -> User:
    created = False
    while not created:
        # No member's name has a dot, so nobody can pass for a guest or take a guest's name.
        guest, created = User.objects.get_or_create(
            username=f"Guest.{secrets.randbelow(900_000) + 100_000}",
            defaults={"is_guest": True, "password": make_password(None)},
        )
    return guest


def log_in(request: HttpRequest) -> User:
    auth.login(request, guest := create())
    return guest
