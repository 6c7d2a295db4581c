from collections.abc import Callable
from typing import Any

from allauth.account import admin as allauth_admin
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import links
from accounts import services as accounts
from accounts.models import User
from accounts.read_only import ReadOnly
from games.ladder.models import Rating
from games.moderation import forms, services

# An address is edited on its user, which keeps allauth's record in step.
admin.site.unregister(allauth_admin.EmailAddress)


class RatingInline(ReadOnly, admin.TabularInline[Rating, User]):
    model = Rating
    fields = ["ladder", "points", "matches", "matches_against_people", "provisional"]


class SuspendedFilter(admin.SimpleListFilter):
    title = _("standing")
    parameter_name = "suspended"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("no", _("In good standing")), ("yes", _("Suspended"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(is_active=self.value() == "no") if self.value() else queryset


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    form = forms.UserChangeForm
    add_form = forms.UserCreationForm
    list_display = ["username", "email", "standing", "is_staff", "date_joined", "last_login"]
    list_filter = [SuspendedFilter, "is_staff", "date_joined", "last_login"]
    search_fields = ["username", "email"]
    actions = ["suspend", "restore"]
    inlines = [RatingInline]
    readonly_fields = ["standing", "record", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password"]}),
        (_("On the site"), {"fields": [*readonly_fields]}),
        (
            _("Permissions"),
            {
                "classes": ["collapse"],
                "fields": ["is_staff", "is_superuser", "groups", "user_permissions"],
            },
        ),
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "email", "usable_password", "password1", "password2"]})
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_bot=False)

    def get_inlines(self, request: HttpRequest, obj: User | None = None) -> Any:
        return self.inlines if obj else []

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        powers = ["is_staff", "is_superuser", "groups", "user_permissions"]
        return self.readonly_fields + ([] if _is_superuser(request) else powers)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Whoever can set an admin's password is an admin.
        if obj and (obj.is_staff or obj.is_superuser) and not _is_superuser(request):
            return False
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # opponents' histories and ratings rest on the account

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            accounts.adopt_email(user=obj)

    @admin.display(description=_("standing"), ordering="is_active")
    def standing(self, user: User) -> str:
        return str(_("In good standing") if user.is_active else _("Suspended"))

    @admin.display(description=_("record"))
    def record(self, user: User) -> str:
        return format_html(
            '<a href="{}?seat__player={id}">{}</a> · <a href="{}?rating__player={id}">{}</a>',
            reverse("admin:matches_match_changelist"),
            _("Matches"),
            reverse("admin:ladder_ratingchange_changelist"),
            _("Rating changes"),
            id=user.pk,
        )

    @admin.action(description=_("Suspend selected users"), permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._apply(request, queryset, services.suspend, _("Suspended"))

    @admin.action(description=_("Restore selected users"), permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._apply(request, queryset, services.restore, _("Restored"))

    def _apply(
        self, request: HttpRequest, users: QuerySet[User], service: Callable[..., None], done: Any
    ) -> None:
        for user in users:
            if user == request.user or not self.has_change_permission(request, user):
                messages.error(request, _("You cannot do that to %s.") % user)
                continue
            service(player=user)
            self.log_change(request, user, str(done))
            messages.success(request, f"{done}: {user}")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("<int:pk>/standing/", view(self.standing_view), name="accounts_user_standing"),
            path("<int:pk>/reset-link/", view(self.reset_link_view), name="accounts_user_link"),
            *super().get_urls(),
        ]

    @method_decorator(require_POST)
    def standing_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        action = self.suspend if "suspend" in request.POST else self.restore
        action(request, self.get_queryset(request).filter(pk=pk))
        return HttpResponseRedirect(reverse("admin:accounts_user_change", args=[pk]))

    @method_decorator(require_POST)
    def reset_link_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        user = get_object_or_404(self.get_queryset(request), pk=pk)
        if not self.has_change_permission(request, user):
            raise PermissionDenied
        self.log_change(request, user, str(_("Made a password reset link")))
        context = {
            **self.admin_site.each_context(request),
            "title": _("Password reset link for %s") % user,
            "player": user,
            "link": links.to_share(request, accounts.password_reset_path(user=user)),
            "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600),
        }
        return render(request, "admin/accounts/user/reset_link.html", context)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser
