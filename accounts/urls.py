from django.urls import include, path

from accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("email/", views.email),
    path("password/reset/", views.password_reset),
    path("", include("allauth.account.urls")),
]
