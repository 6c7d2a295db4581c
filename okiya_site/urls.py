from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from okiya_site.health import healthz, readyz

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
handler500 = "okiya_site.outages.server_error"

urlpatterns = [
    path("", include("games.api.urls")),
    path("", include("games.pages.urls")),
    path("", include("games.clubhouse.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.boards.urls")),
    path("competitions/", include("games.competitions.urls")),
    path("learn/", include("games.study.urls")),
    path("matches/", include("games.matches.urls")),
    path("previews/", include("games.previews.urls")),
    path("ladder/", include("games.ladder.urls")),
    path("", include("games.moderation.urls")),
    path("accounts/", include("games.pages.account.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
]
