from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from allauth.usersessions.admin import UserSession
from django.contrib import admin
from django.contrib.auth.models import Group

from games.moderation.admin import (
    accuracy,
    competitions,
    invitations,
    log,
    lopsided,
    matches,
    ratings,
    reports,
    users,
)

__all__ = [
    "accuracy",
    "competitions",
    "invitations",
    "log",
    "lopsided",
    "matches",
    "ratings",
    "reports",
    "users",
]

# An address is edited on its user, which keeps allauth's record in step. The other two pages
# would show the secrets of second factors and sessions.
admin.site.unregister([EmailAddress, Authenticator, UserSession])
# There is one group, and a button on a user's page puts them in it.
admin.site.unregister(Group)
