from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts import services as accounts
from accounts.models import User
from games.ladder.models import Rating
from games.moderation import powers
from games.moderation.admin import forms, log, player_measures
from games.moderation.admin.base import ForModerators, ReadOnly, actor
from games.moderation.admin.lists import LongList
from games.moderation.admin.measures import WithMeasures


def standing(player: User) -> str:
    def day(moment: Any) -> str:
        return formats.date_format(timezone.localtime(moment))

    if player.deleted_at:
        return str(_("Deleted"))
    if player.suspended_until:
        return _("Suspended until %s") % day(player.suspended_until)
    if not player.is_active:
        return str(_("Suspended"))
    if player.is_muted:
        return _("Muted until %s") % day(player.muted_until)
    return str(_("In good standing"))


class RatingInline(ReadOnly, admin.TabularInline[Rating, User]):
    model = Rating
    fields = ["ladder", "points", "matches", "matches_against_people", "provisional"]


class KindFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("guests", _("Guests")), ("deleted", _("Deleted"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *others = super().choices(changelist)
        yield {**unfiltered, "display": _("Members")}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        if self.value() == "deleted":
            return queryset.filter(deleted_at__isnull=False)
        return queryset.filter(deleted_at=None, is_guest=self.value() == "guests")


class SuspendedFilter(admin.SimpleListFilter):
    title = _("standing")
    parameter_name = "suspended"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("no", _("Not suspended")), ("yes", _("Suspended"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(is_active=self.value() == "no") if self.value() else queryset


@admin.register(User)
class UserAdmin(ForModerators, WithMeasures[User], LongList[User], DjangoUserAdmin[User]):
    """Only a superuser edits an account: whoever sets its address or password owns it."""

    measures, argument = [*player_measures.CONDUCT, *player_measures.ACCOUNT], "player"
    form = forms.UserChangeForm
    add_form = forms.UserCreationForm
    list_display = [
        "username",
        "email",
        "standing",
        "is_staff",
        "is_program",
        "date_joined",
        "last_login",
    ]
    list_filter = [
        KindFilter,
        SuspendedFilter,
        "is_staff",
        "is_program",
        "date_joined",
        "last_login",
    ]
    search_help_text = _("The beginning of a name or an address, or an address’s domain.")
    inlines = [RatingInline]
    readonly_fields = ["standing", "record", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password"]}),
        (_("On the site"), {"fields": [*readonly_fields, "is_program"]}),
        (_("Permissions"), {"classes": ["collapse"], "fields": ["is_staff", "is_superuser"]}),
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "email", "usable_password", "password1", "password2"]})
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_bot=False)

    def matching(self, word: str) -> Q:
        begun = Q(username__begins=word) | Q(email__begins=word)
        is_domain = "." in word and "@" not in word[1:]  # the one search that reads every row
        return begun | Q(email__iendswith=word) if is_domain else begun

    def get_inlines(self, request: HttpRequest, obj: User | None = None) -> Any:
        return self.inlines if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            fields = ["username", "email", *self.readonly_fields, "is_staff", "is_program"]
            return [(None, {"fields": fields})]
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Nobody steps down alone, so there is always a superuser left.
        return self.readonly_fields + (["is_staff", "is_superuser"] if obj == request.user else [])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return powers.administers(actor(request))

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return powers.administers(actor(request)) and not (obj and (obj.is_guest or obj.deleted_at))

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # opponents' histories and ratings rest on the row

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            accounts.adopt_email(user=obj)

    def page_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        return {"log": log.latest(request, Q(player=row))}

    @admin.display(description=_("standing"), ordering="is_active")
    def standing(self, user: User) -> str:
        return standing(user)

    @admin.display(description=_("record"))
    def record(self, user: User) -> str:
        lists = [
            ("matches_match", "seat__player", _("Matches")),
            ("ladder_ratingchange", "rating__player", _("Rating changes")),
            ("moderation_report", "player", _("Reports")),
            ("moderation_action", "player", _("Moderation log")),
        ]
        return format_html_join(
            " · ",
            '<a href="{}?{}={}">{}</a>',
            ((reverse(f"admin:{page}_changelist"), by, user.pk, text) for page, by, text in lists),
        )
