from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, re_path

from accounts import views

urlpatterns = [
    # These stand in front of allauth's views of the same address and name.
    path("signup/", login_not_required(views.signup), name="account_signup"),
    path("login/", views.login, name="account_login"),
    path("email/", views.email, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        login_not_required(views.confirm_email),
        name="account_confirm_email",
    ),
    path("password/reset/", views.password_reset, name="account_reset_password"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("two-factor/authenticate/", views.second_factor, name="mfa_authenticate"),
    path("login/cancel/", views.cancel_login, name="cancel_login"),
    path("", include("allauth.account.urls")),
    path("two-factor/", include("allauth.mfa.urls")),
    path("devices/", include("allauth.usersessions.urls")),
]
