from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import links
from accounts.models import User
from games.moderation import powers
from games.moderation.admin import forms
from games.moderation.admin.measures import Measure
from games.moderation.services import access, deletion, players, results


def _count_annulled(request: HttpRequest, player: User, annulled: results.Annulled) -> None:
    if done := annulled.done:
        messages.success(request, ngettext("%d win annulled.", "%d wins annulled.", done) % done)
    if left := annulled.left:
        sentence = ngettext(
            "%d win against staff is left for a superuser.",
            "%d wins against staff are left for a superuser.",
            left,
        )
        messages.warning(request, sentence % left)


def _show_reset_link(request: HttpRequest, player: User, path: str) -> HttpResponse:
    link = links.to_share(request, path)
    context = {
        **admin.site.each_context(request),
        "title": _("Password reset link for %s") % player,
        "player": player,
        "link": link,
        "only_local": links.is_local(link),
        "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600),
    }
    return render(request, "admin/accounts/user/reset_link.html", context)


# These are also at hand on a report.
CONDUCT: list[Measure[User]] = [
    Measure(
        "warn",
        _("Warn"),
        _("The warning stays at the top of their pages until they acknowledge it."),
        players.warn,
        powers.over_player,
        forms.ShownReason,
    ),
    Measure(
        "mute",
        _("Mute"),
        _("They can play on, but cannot chat."),
        players.mute,
        powers.over_player,
        forms.Mute,
    ),
    Measure(
        "unmute",
        _("Unmute"),
        _("They can chat again at once."),
        players.unmute,
        powers.over_player,
        applies=lambda player: player.is_muted,
    ),
    Measure(
        "rename",
        _("Rename"),
        _("They keep their record, and log in with the new name or their e-mail address."),
        access.rename,
        lambda by, player: powers.over_player(by, player) and not player.is_guest,
        forms.Rename,
    ),
    Measure(
        "suspend",
        _("Suspend"),
        _(
            "They are logged out and leave the ladder and lobby. Their running matches are called "
            "off unrated, or go on with a bot in their seat. This replaces any suspension that "
            "they are under."
        ),
        players.suspend,
        powers.over_player,
        forms.Suspend,
        grave=True,
    ),
    Measure(
        "restore",
        _("Restore"),
        _("They can log in again. Matches that were called off stay so."),
        players.restore,
        powers.over_player,
        applies=lambda player: not player.is_active,
    ),
    Measure(
        "annul-wins",
        _("Annul recent wins"),
        _(
            "Their rated wins in that time no longer count, and the points go back. Their "
            "opponents are told, without the reason. This cannot be undone."
        ),
        results.annul_wins,
        powers.over_player,
        forms.AnnulWins,
        grave=True,
        then=_count_annulled,
    ),
]

ACCOUNT: list[Measure[User]] = [
    Measure(
        "reset-second-factor",
        _("Reset second factor"),
        _("Their password alone will log them in. Be sure that it is really they who ask."),
        access.reset_second_factor,
        powers.over_player,
        applies=access.has_second_factor,
    ),
    Measure(
        "reset-link",
        _("Make a password reset link"),
        _("Whoever opens the link can set this account’s password."),
        access.make_reset_path,
        powers.over_account,
        applies=lambda player: player.is_active and not player.is_guest,
        then=_show_reset_link,
    ),
    Measure(
        "appoint",
        _("Make moderator"),
        _("They can then handle reports and act on players, but not on staff or passwords."),
        access.appoint,
        powers.over_account,
        applies=lambda p: p.is_active and not (p.is_guest or access.is_moderator(p)),
    ),
    Measure(
        "dismiss",
        _("Dismiss as moderator"),
        _("They become an ordinary member again."),
        access.dismiss,
        powers.over_account,
        applies=access.is_moderator,
    ),
    Measure(
        "erase",
        _("Delete account"),
        _(
            "Their running matches are resigned, and their personal data and chat are erased. "
            "Opponents keep their history and ratings, and the name is never reissued. This "
            "cannot be undone."
        ),
        deletion.delete_account,
        powers.over_account,
        grave=True,
    ),
]
