from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _

from accounts.notifications import nudges


def recheck_after_logout(user: Any, **kwargs: object) -> None:
    if user:
        nudges.recheck_sessions(user.pk)


def recheck_after_save(instance: Any, created: bool, **kwargs: object) -> None:
    if not created:
        nudges.recheck_sessions(instance.pk)


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        # These import models.
        from allauth.account.signals import password_changed

        from accounts import invitations, sessions
        from accounts.notifications.push import devices

        user_logged_in.connect(sessions.note_login)
        # Django, allauth and the admin each end sessions in their own ways.
        user_logged_out.connect(recheck_after_logout)
        user_logged_out.connect(devices.on_logout)
        password_changed.connect(devices.on_password_changed)
        post_save.connect(invitations.on_address_saved, sender="account.EmailAddress")
        post_save.connect(recheck_after_save, sender=self.get_model("User"))
