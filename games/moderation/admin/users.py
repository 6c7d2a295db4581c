from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from accounts import names
from accounts import services as accounts
from accounts.models import User
from games.ladder.ladders import LADDERS
from games.ladder.models import Rating
from games.moderation import activity, powers, times
from games.moderation.admin import log, player_measures, reset_links, user_forms
from games.moderation.admin.base import ForModerators, ReadOnly, actor, short_date
from games.moderation.admin.lists import LongList
from games.moderation.admin.measures import Measure, WithMeasures
from games.moderation.roster import download
from games.moderation.services import access, players, roles
from okiya_site.common.downloads import Download
from okiya_site.common.refusals import Refusal
from okiya_site.common.stale_admin import KeepsNewerValuesAdmin


def standing(player: User) -> str:
    if player.deleted_at:
        return pgettext("account", "Deleted")
    if player.suspended_until:
        return _("Suspended until %s") % times.with_zone(player.suspended_until)
    if not player.is_active:
        return str(_("Suspended"))
    if player.muted_until and player.is_muted:
        return _("Muted until %s") % times.with_zone(player.muted_until)
    return pgettext("account", "Active")


class RatingInline(ReadOnly, admin.TabularInline[Rating, User]):
    model = Rating
    fields = ["name", "points", "matches", "matches_against_people", "opponents", "provisional"]
    readonly_fields = ["name"]

    @admin.display(description=_("ladder"))
    def name(self, rating: Rating) -> str:
        return str(LADDERS.get(rating.ladder, ""))  # the form's blank template row has none


class KindFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("guests", _("Guests")), ("deleted", pgettext("account", "Deleted"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *others = super().choices(changelist)
        yield {**unfiltered, "display": _("Members")}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        if self.value() == "deleted":
            return queryset.filter(deleted_at__isnull=False)
        return queryset.filter(deleted_at=None, is_guest=self.value() == "guests")


class ActivityFilter(admin.SimpleListFilter):
    title = _("activity")
    parameter_name = "activity"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        days = {"days": activity.DAYS}
        return [
            ("new", _("Joined in the last %(days)d days") % days),
            ("drifted", _("Not seen for %(days)d days") % days),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        """It also adds the list's column, which the pages about one user have no need of."""
        if chosen := {"new": activity.new, "drifted": activity.drifted}.get(self.value() or ""):
            queryset = chosen(queryset)
        return activity.with_last_active(queryset)


class SuspendedFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "suspended"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("no", _("Not suspended")), ("yes", _("Suspended"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(is_active=self.value() == "no") if self.value() else queryset


@admin.register(User)
class UserAdmin(
    ForModerators,
    WithMeasures[User],
    LongList[User],
    KeepsNewerValuesAdmin[User],
    DjangoUserAdmin[User],
):
    """Only a superuser edits an account: whoever sets its address or password owns it."""

    measures, argument = [*player_measures.CONDUCT, *player_measures.ACCOUNT], "player"
    form = user_forms.UserChangeForm
    add_form = user_forms.UserCreationForm
    change_password_form = user_forms.PasswordForm
    list_display = [
        "username",
        "real_name",
        "joined",
        "last_active",
        "email",
        "standing",
        "is_staff",
        "is_program",
    ]
    list_filter = [
        ActivityFilter,
        KindFilter,
        SuspendedFilter,
        "is_staff",
        "is_program",
        "date_joined",
        "last_login",
    ]
    search_help_text = _("Search by username, real name or e-mail address.")
    inlines = [RatingInline]
    readonly_fields = ["standing", "record", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "real_name", "email", "password"]}),
        (_("On the site"), {"fields": [*readonly_fields, "is_program"]}),
        (_("Role"), {"fields": [*user_forms.ROLES]}),
        (None, {"fields": ["reason"]}),
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "email", "usable_password", "password1", "password2"]})
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_bot=False)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(reset_links.show_again)
        made = path("<int:pk>/reset-link/made/", view, name="accounts_user_reset-link-made")
        csv = self.admin_site.admin_view(self.download_view)
        return [made, path("download/", csv, name="accounts_user_download"), *super().get_urls()]

    def download_view(self, request: HttpRequest) -> Any:
        if not powers.administers(actor(request)):
            raise PermissionDenied
        members = User.objects.filter(is_bot=False, is_guest=False, deleted_at=None)
        name = f"{_('members')}-{timezone.localdate()}.csv"
        return Download(download.members_csv(members), name, "text/csv; charset=utf-8")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, names.clean_address(search_term))

    def matching(self, word: str) -> Q:
        begun = Q(username__begins=word) | Q(email__begins=word)
        begun |= Q(real_name__gt="", real_name__icontains=word)
        is_domain = "." in word and "@" not in word[1:]  # the one search that reads every row
        return begun | Q(email__iendswith=word) if is_domain else begun

    def get_inlines(self, request: HttpRequest, obj: User | None = None) -> Any:
        return self.inlines if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            fields = [
                "username",
                "real_name",
                "email",
                *self.readonly_fields,
                "is_staff",
                "is_program",
            ]
            return [(None, {"fields": fields})]
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Nobody steps down alone, so there is always a superuser left. One's own address is
        # changed on the account page, which asks for the password.
        return self.readonly_fields + (["email", *user_forms.ROLES] if obj == request.user else [])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return powers.administers(actor(request))

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return powers.administers(actor(request)) and not (obj and (obj.is_guest or obj.deleted_at))

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # opponents' histories and ratings rest on the row

    def measure_view(self, request: HttpRequest, pk: int, measure: Measure[User]) -> HttpResponse:
        is_deleted = User.objects.filter(pk=pk, deleted_at__isnull=False).exists()
        if is_deleted and self.has_view_permission(request):
            title = _("This account has been deleted, so nothing was done.")
            context = self.admin_site.each_context(request) | {"title": title}
            return render(request, "admin/base_site.html", context, status=403)
        return super().measure_view(request, pk, measure)

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        # Django's form saves every column, so the row is locked from when it is read.
        with transaction.atomic():
            is_own = self.get_object(request, unquote(id)) == request.user
            if is_own and self.has_change_permission(request):
                return redirect("account_change_password")  # which asks for the current one
            return super().user_change_password(request, id, form_url)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:  # someone else came between the form's checks and its save
            messages.error(request, _("Nothing was saved. %s") % refusal)
            return redirect(request.get_full_path())

    def lock(self, request: HttpRequest, row: User) -> None:
        players.lock_both(row, actor(request))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Each change goes through the service that logs it and tells the player."""
        if not change:
            obj.save()
            accounts.adopt_email(user=obj)
            return
        by, changed = actor(request), set(form.changed_data)
        reason = form.cleaned_data["reason"] or _("No reason was given.")
        if "username" in changed:
            access.rename(by=by, player=obj, reason=reason, name=obj.username)
        if "email" in changed:
            access.change_email(by=by, player=obj, email=obj.email)
        if changed & set(user_forms.ROLES):
            staff, superuser = obj.is_staff, obj.is_superuser
            roles.set_role(by=by, player=obj, reason=reason, staff=staff, superuser=superuser)
        if plain := changed & {"real_name", "is_program"}:
            obj.save(update_fields=plain)

    def page_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        return {"log": log.latest(request, Q(player=row))}

    @admin.display(description=_("member since"), ordering="date_joined")
    def joined(self, user: User) -> str:
        return short_date(user.date_joined)

    @admin.display(description=_("last active"), ordering="last_active")
    def last_active(self, user: Any) -> str:
        return short_date(user.last_active)

    @admin.display(description=_("status"), ordering="is_active")
    def standing(self, user: User) -> str:
        return standing(user)

    @admin.display(description=pgettext_lazy("of a player", "history"))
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
