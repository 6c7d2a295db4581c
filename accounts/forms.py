"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms
from django.conf import settings
from django.utils.translation import gettext as _

from accounts import services


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "email", "password1", "password2"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name, email = self.fields["username"], self.fields["email"]
        name.label = _("Name")
        name.help_text = _("Shown on the ladder. Up to 20 letters, digits, - and _.")
        name.widget.attrs |= {"autocapitalize": "none", "autofocus": True}
        email.label = _("E-mail") if settings.SENDS_MAIL else _("E-mail (optional)")
        email.help_text = _("Never shown to other players.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or e-mail")
        self.fields["login"].widget.attrs |= {"autocapitalize": "none", "autofocus": True}
        self.fields["password"].help_text = ""  # the page has its own link for a lost one


class AddEmailForm(forms.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        services.check_email_is_free(email, user=self.user)
        return email
