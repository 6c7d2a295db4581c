"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import services, signing_up
from accounts.models import User
from accounts.requests import guest_of


def _word_new_password(fields: dict[str, Any], label: str, again: str) -> None:
    fields["password1"].label, fields["password2"].label = label, again
    fields["password1"].help_text = _("At least 8 characters, and not a common one.")


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "email", "password1", "password2"]
    password_hash: str  # the view sets these two before saving
    invitation: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name, email = self.fields["username"], self.fields["email"]
        name.label = _("Name")
        name.help_text = _("Shown on the ladder. Up to 20 letters, digits, - and _.")
        name.widget.attrs |= {"autocapitalize": "none", "autofocus": True}
        email.label = _("E-mail") if settings.SENDS_MAIL else _("E-mail (optional)")
        email.help_text = _("Never shown to other players.")
        _word_new_password(self.fields, _("Password"), _("Password (again)"))

    def save(self, request: HttpRequest) -> User:
        return signing_up.sign_up(
            name=self.cleaned_data["username"],
            email=self.cleaned_data["email"],
            password_hash=self.password_hash,
            guest=guest_of(request),
            invitation=self.invitation,
        )


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or e-mail")
        self.fields["login"].widget.attrs |= {"autocapitalize": "none", "autofocus": True}
        self.fields["password"].help_text = ""  # the page has its own link for a lost one


class ReauthenticateForm(forms.ReauthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].widget.attrs |= {"autofocus": True}
        self.fields["password"].help_text = ""


class ChangePasswordForm(forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].label = _("Current password")
        self.fields["oldpassword"].help_text = ""
        _word_new_password(self.fields, _("New password"), _("New password (again)"))


class ResetPasswordForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("E-mail")

    def clean_email(self) -> str:
        email: str = super().clean_email()
        self.users: list[User] = [u for u in self.users if services.may_reset_through(u, email)]
        return email


class ResetPasswordKeyForm(forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self.fields, _("New password"), _("New password (again)"))

    def save(self) -> None:
        super().save()
        self.user.tokens.all().delete()  # whoever had the old password may have made one


class AddEmailForm(forms.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("New address")

    def clean_email(self) -> str:
        email: str = super().clean_email()
        services.check_email_is_free(email, user=self.user)
        return email
