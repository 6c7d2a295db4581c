"""Fields for a name and an address, and allauth's forms in the site's words."""

from typing import Any

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.account.models import EmailAddress
from allauth.core import context
from allauth.mfa.base import forms as base_forms
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BooleanField, CharField, EmailField, TextInput, Widget
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names, services
from accounts.models import User
from accounts.notifications import alerts
from accounts.requests import guest_of


class NameField(CharField):
    def to_python(self, value: Any) -> str:
        return names.clean(super().to_python(value) or "")

    def widget_attrs(self, widget: Widget) -> dict[str, Any]:
        attrs = super().widget_attrs(widget) | {"autocapitalize": "none", "spellcheck": "false"}
        attrs.pop("maxlength", None)  # a browser would silently cut a pasted "@name " short
        return attrs


class AddressField(EmailField):
    # Django's sentence, marked so that its translation has the site's word for e-mail.
    default_error_messages = {"invalid": gettext_lazy("Enter a valid email address.")}

    def to_python(self, value: Any) -> str:
        return names.clean_address(super().to_python(value) or "")


class RealNameField(CharField):
    default_error_messages = {
        "unreadable": gettext_lazy("The name contains a character that cannot be shown."),
        "max_length": gettext_lazy("A name can have at most 100 characters."),
    }

    def __init__(self, *, max_length: int = 100, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        name = names.clean_real(super().to_python(value) or "")
        if not names.is_readable(name):
            raise ValidationError(self.error_messages["unreadable"], code="unreadable")
        return name


def _word_new_password(fields: dict[str, Any], label: str, again: str) -> None:
    fields["password1"].label, fields["password2"].label = label, again
    fields["password1"].help_text = _("At least 8 characters. Avoid common passwords.")


def _address_field(label: str, **options: Any) -> AddressField:
    # A browser's own check would refuse a pasted `Name <address>`, which the field can read.
    attrs = {"inputmode": "email", "autocomplete": "email", "autocapitalize": "none"}
    return AddressField(label=label, widget=TextInput(attrs), **options)


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "email", "password1", "password2"]
    password_hash: str  # the view sets these two before saving
    invitation: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(
            label=_("Username"),
            help_text=_("Other players see this. Up to 20 letters (no accents), digits, - and _."),
            max_length=names.MAX_LENGTH,
            widget=TextInput({"autocomplete": "username", "autofocus": True}),
        )
        self.fields["email"] = _address_field(
            _("E-mail") if settings.SENDS_MAIL else _("E-mail (optional)"),
            help_text=_("Never shown to other players."),
            required=self.fields["email"].required,
        )
        _word_new_password(self.fields, _("Password"), _("Password (again)"))

    def fill_in(self, email: str, *, is_proved: bool) -> None:
        """Someone who can read that address's mail can also reset a mistyped password."""
        self.initial["email"] = email
        if is_proved:
            self.fields.pop("password2", None)

    def save(self, request: HttpRequest) -> User:
        return services.sign_up(
            name=self.cleaned_data["username"],
            email=self.cleaned_data["email"],
            password_hash=self.password_hash,
            guest=guest_of(request),
            invitation=self.invitation,
        )


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or e-mail")
        self.fields["login"].widget.attrs |= {"autocapitalize": "none", "autofocus": True}
        del self.fields["login"].widget.attrs["placeholder"]  # which has other words than the label
        self.fields["password"].help_text = ""  # the page has its own link for a lost one

    def clean_login(self) -> str:
        name = names.clean(self.cleaned_data["login"])
        return names.clean_address(name) if "@" in name else name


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
        if self.user.tokens.exists():
            self.fields["end_tokens"] = BooleanField(
                label=_("Also revoke my API tokens"),
                help_text=_("Tick this if someone else may know your old password."),
                required=False,
                initial=True,
            )

    def save(self) -> None:
        super().save()
        if self.cleaned_data.get("end_tokens"):
            self.user.tokens.all().delete()


class ResetPasswordForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = _address_field(_("E-mail"))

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
        get_adapter().forget_wrong_tries(self.user)


class AddEmailForm(forms.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = _address_field(_("New e-mail address"))

    def clean_email(self) -> str:
        email: str = super().clean_email()
        services.check_email_is_free(email, user=self.user)
        return email

    def save(self, request: HttpRequest) -> Any:
        """A verified address stays until the new one is verified. Any other gives way at once."""
        user, new = self.user, self.cleaned_data["email"]
        if services.has_verified_email(user):
            alerts.address_change_begun(user, new=new)
            return super().save(request)
        with transaction.atomic():
            previous, user.email = user.email, new
            user.save(update_fields=["email"])
            services.adopt_email(user=user, previous=previous)
        address = EmailAddress.objects.get_primary(user)
        send_verification_email_to_address(request, address)
        return address


class _Code:
    fields: dict[str, Any]
    cleaned_data: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].label = _("Code")
        self.fields["code"].widget.attrs |= {"inputmode": "numeric"}

    def clean_code(self) -> Any:
        self.cleaned_data["code"] = "".join(self.cleaned_data["code"].split())  # apps show 123 456
        return super().clean_code()  # type: ignore[misc]


class MFAActivateForm(_Code, totp_forms.ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # A phone reloads the page on the way back from the app, which has the key by then.
        shown = context.request.session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown:
            self.secret = context.request.session[SECRET_SESSION_KEY] = shown


class MFAAuthenticateForm(_Code, base_forms.AuthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs |= {"autofocus": True}


class MFAReauthenticateForm(_Code, base_forms.ReauthenticateForm):  # type: ignore[misc]
    pass
