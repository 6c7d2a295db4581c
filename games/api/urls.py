from django.urls import URLPattern, include, path, re_path

from games.api import errors, views
from games.api.v1 import api

calls, app_name_of_calls, namespace = api.urls
for call in calls:
    if isinstance(call, URLPattern):
        call.callback = errors.explaining_methods(call.callback)

urlpatterns = [
    path("accounts/tokens/", views.token_list, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("accounts/program/", views.declare_program, name="declare_program"),
    path("api/v1/", errors.no_such_call),  # Ninja's own is a page
    path("api/v1/", include((calls, app_name_of_calls), namespace)),
    re_path(r"^api/", errors.no_such_call),
]
