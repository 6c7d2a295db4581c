from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, include, path, re_path

from games.api import errors, views
from games.api.v1 import api

calls, app_name_of_calls, namespace = api.urls
for call in calls:
    if isinstance(call, URLPattern):
        call.callback = errors.explaining_methods(call.callback)
        # A call needs a member's token, not a login. The documentation is a page like any other.
        if call.name not in ("openapi-view", "openapi-json"):
            login_not_required(call.callback)

urlpatterns = [
    path("accounts/tokens/", views.token_list, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("accounts/program/", views.declare_program, name="declare_program"),
    path("api/v1/", login_not_required(errors.no_such_call)),  # Ninja's own is a page
    path("api/v1/", include((calls, app_name_of_calls), namespace)),
    re_path(r"^api/", login_not_required(errors.no_such_call)),
]
