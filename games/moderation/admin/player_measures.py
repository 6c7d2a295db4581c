from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from accounts.models import User
from games.moderation import powers
from games.moderation.admin import forms, reset_links
from games.moderation.admin.measures import Measure
from games.moderation.services import access, deletion, players, results, roles


def _count_annulled(request: HttpRequest, player: User, annulled: results.Annulled) -> None:
    if done := annulled.done:
        messages.success(request, ngettext("%d win annulled.", "%d wins annulled.", done) % done)
    if left := annulled.left:
        sentence = ngettext(
            "%d win against staff was skipped. Only a superuser can annul it.",
            "%d wins against staff were skipped. Only a superuser can annul them.",
            left,
        )
        messages.warning(request, sentence % left)


def _their_log(player: User) -> Q:
    return Q(player=player)


# These are also at hand on a report.
CONDUCT: list[Measure[User]] = [
    Measure(
        "warn",
        _("Warn"),
        _("The warning stays at the top of their pages until they acknowledge it."),
        players.warn,
        powers.over_player,
        forms.ShownReason,
        depends_on=_their_log,
    ),
    Measure(
        "mute",
        pgettext_lazy("a moderator’s action", "Mute"),
        _("They can still play, but cannot write in chat. They are told why."),
        players.mute,
        powers.over_player,
        forms.Mute,
        depends_on=_their_log,
    ),
    Measure(
        "unmute",
        pgettext_lazy("a moderator’s action", "Unmute"),
        _("They can chat again at once."),
        players.unmute,
        powers.over_player,
        applies=lambda player: player.is_muted,
        depends_on=_their_log,
    ),
    Measure(
        "rename",
        _("Rename"),
        _(
            "They keep their matches and ratings, and log in with the new name or their e-mail "
            "address. Nobody else can take the old name."
        ),
        access.rename,
        lambda by, player: powers.over_player(by, player) and not player.is_guest,
        forms.Rename,
        depends_on=_their_log,
    ),
    Measure(
        "suspend",
        _("Suspend"),
        _(
            "They are logged out, and removed from the ladders and the lobby. Their running "
            "matches are cancelled with no change to ratings, or go on with a bot in their place. "
            "This replaces any current suspension."
        ),
        players.suspend,
        powers.over_player,
        forms.Suspend,
        depends_on=_their_log,
        grave=True,
    ),
    Measure(
        "restore",
        _("End suspension"),
        _("They are told, and can log in again. Their cancelled matches do not resume."),
        players.restore,
        powers.over_player,
        applies=lambda player: not player.is_active,
        depends_on=_their_log,
    ),
    Measure(
        "annul-wins",
        _("Annul recent wins"),
        _(
            "Their rated wins in that time no longer count, and the rating changes are reversed. "
            "Their opponents are told, without the reason. This cannot be undone."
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
        _("Turn off two-factor login"),
        _("Their password alone will log them in. Make sure that the request is really theirs."),
        access.reset_second_factor,
        powers.over_player,
        applies=access.has_second_factor,
        depends_on=_their_log,
    ),
    Measure(
        "reset-link",
        _("Make a password reset link"),
        _("Whoever opens the link can set this account’s password."),
        access.make_reset_path,
        powers.over_account,
        applies=lambda player: player.is_active and not player.is_guest,
        then=reset_links.show,
    ),
    Measure(
        "appoint",
        _("Make moderator"),
        _("They can then handle reports, and warn, mute or suspend players other than staff."),
        roles.appoint,
        powers.over_account,
        applies=lambda p: (
            p.is_active and not (p.is_guest or p.is_superuser or roles.is_moderator(p))
        ),
    ),
    Measure(
        "dismiss",
        _("Remove as moderator"),
        _("They become an ordinary member again."),
        roles.dismiss,
        powers.over_account,
        applies=roles.is_moderator,
    ),
    Measure(
        "erase",
        _("Delete account"),
        _(
            "They resign their running matches, and their personal data and chat are erased. "
            "Opponents keep their history and ratings, and nobody can take the name again. This "
            "cannot be undone."
        ),
        deletion.delete_account,
        powers.over_account,
        grave=True,
    ),
]
