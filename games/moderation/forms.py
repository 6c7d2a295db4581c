"""The admin's user forms refuse the same names and addresses as sign-up does."""

from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError

from accounts import services
from accounts.models import NAME_TAKEN, User


class UniqueInAnyCase(forms.ModelForm[User]):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.named(name).exclude(pk=self.instance.pk).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        services.check_email_is_free(email, user=self.instance)
        return email


class UserCreationForm(UniqueInAnyCase, auth_forms.AdminUserCreationForm[User]):
    pass


class UserChangeForm(UniqueInAnyCase, auth_forms.UserChangeForm[User]):
    pass
