"""Who may do what to whom. The admin asks to choose its buttons, and services ask again."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.competitions.models import Competition, Entrant, Pairing
from games.ladder.models import Rivalry
from games.matches.models import Match
from games.moderation.models import Action, Report
from okiya_site.common.refusals import NotYours


def moderates(by: User) -> bool:
    return by.is_staff and by.has_perm("moderation.moderate")


def administers(by: User) -> bool:
    return by.is_active and by.is_superuser


def over_player(by: User, player: User) -> bool:
    return player != by and not player.is_bot and not player.deleted_at and _outranks(by, player)


def over_account(by: User, player: User) -> bool:
    """For whatever would hand over the account, give it powers or end it."""
    return administers(by) and over_player(by, player)


def over_name(by: User, player: User) -> bool:
    """A superuser may have nobody to ask, and so can change their own."""
    is_own = administers(by) and player == by
    return not player.is_guest and (is_own or over_player(by, player))


def over_match(by: User, match: Match) -> bool:
    """This also keeps moderators from their own matches."""
    return all(_outranks(by, seat.player) for seat in match.seats)


def over_competition(by: User, competition: Competition) -> bool:
    """This keeps moderators from those that they play in."""
    return administers(by) or (moderates(by) and not competition.entrant(by.pk))


def over_entrant(by: User, entrant: Entrant) -> bool:
    return over_competition(by, entrant.competition) and _outranks(by, entrant.player)


def over_result(by: User, pairing: Pairing) -> bool:
    match = pairing.match
    return bool(match and over_competition(by, pairing.competition) and over_match(by, match))


def over_pair(by: User, pair: Rivalry) -> bool:
    return _outranks(by, pair.rating.player) and _outranks(by, pair.opponent)


def over_report(by: User, report: Report) -> bool:
    return _outranks(by, report.player)


def reports_for(by: User) -> QuerySet[Report]:
    """A moderator does not learn who has reported them or a colleague."""
    if administers(by):
        return Report.objects.all()
    about_players = Report.objects.filter(player__is_staff=False, player__is_superuser=False)
    return about_players if moderates(by) else Report.objects.none()


def log_for(by: User) -> QuerySet[Action]:
    """Nor do they read the notes that closed those reports."""
    entries = Action.objects.select_related("by", "player", "match")
    on_staff = Q(player__is_staff=True) | Q(player__is_superuser=True)
    hidden = on_staff & Q(kind=Action.Kind.CLOSE_REPORT)
    return entries if administers(by) else entries.exclude(hidden)


def require(allowed: bool) -> None:
    if not allowed:
        raise NotYours(_("You are not allowed to do that."))


def _outranks(by: User, player: User) -> bool:
    return administers(by) or (moderates(by) and not (player.is_staff or player.is_superuser))
