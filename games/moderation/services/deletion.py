"""Deleting an account. Its row stays, nameless, because opponents' histories rest on it."""

import re

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.models import Block, Follow, Invitation, Mail, Presence, RetiredName, User
from accounts.tasks import erase_sessions
from games.lobby import broadcasts as lobby_broadcasts
from games.lobby import services as lobby
from games.matches.models import Match
from games.moderation import powers
from games.moderation.models import Action
from games.moderation.services import access, log, tables
from games.study.puzzles import personal as puzzles
from games.study.quiz import personal as quiz
from games.study.review import personal as review
from okiya_site.common.after_commit import enqueue
from okiya_site.common.refusals import Invalid, TooLate

# Every other column goes back to its default, so one that is added later is erased too.
KEPT = {"id", "is_guest", "date_joined"}


def is_last_superuser(player: User) -> bool:
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    return player.is_superuser and not others.exists()


def delete_account(*, by: User, player: User, reason: str) -> None:
    """`by` is the player, or a superuser."""
    with transaction.atomic():
        # With the superusers locked too, the last two cannot both leave.
        rows = User.objects.filter(Q(pk=player.pk) | Q(is_superuser=True)).order_by("pk")
        player = next(row for row in rows.select_for_update(no_key=True) if row == player)
        if player.deleted_at:
            raise TooLate(_("This account has been deleted already."))
        powers.require(by == player or powers.over_account(by, player))
        if is_last_superuser(player):
            raise Invalid(_("This is the only superuser. Make someone else a superuser first."))
        log.record(log.Kind.DELETE, by=by, reason=reason, player=player)
        lobby.withdraw_all(player=player)
        # No member's name has a dot, so this one is free.
        stand_in = f"Deleted.{player.pk}"
        _erase_belongings(player)
        _erase_mentions(player, stand_in)
        _blank(player, stand_in)
        lobby_broadcasts.lobby_changed()
        enqueue(erase_sessions.s(player.pk))
    tables.clear_of(player)


def _erase_belongings(player: User) -> None:
    # Seats before notices, as a move takes them.
    player.seats.exclude(note="", mutes_chat=False).update(note="", mutes_chat=False)
    addresses = EmailAddress.objects.filter(user=player)
    for address in {player.email, *addresses.values_list("email", flat=True)}:
        Mail.objects.filter(to__iexact=address).delete()
    for device in UserSession.objects.filter(user=player):
        device.end()
    either_way = Q(by=player) | Q(player=player)
    for rows in (
        addresses,
        Authenticator.objects.filter(user=player),
        Follow.objects.filter(either_way),
        Block.objects.filter(either_way),
        Presence.objects.filter(player=player),
        Invitation.objects.filter(used_by=player),
        player.chat_lines.all(),
        player.notices.all(),
        player.vacations.all(),
        player.searches.all(),
        player.tokens.all(),
    ):
        rows.delete()
    for part in puzzles, quiz, review:
        part.erase(player)
    player.reports_made.update(text="")
    player.groups.clear()
    player.user_permissions.clear()


def _erase_mentions(player: User, stand_in: str) -> None:
    """Only in records that concern them: a name can be an ordinary word."""
    names = {player.username, *access.former_names(player)}
    mention = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, names))})(?![\w-])", re.IGNORECASE)

    def replace(rows: QuerySet[Model], *fields: str) -> None:
        for row in rows:
            texts = {field: getattr(row, field) for field in fields}
            if any(map(mention.search, texts.values())):
                cleaned = {field: mention.sub(stand_in, text) for field, text in texts.items()}
                rows.filter(pk=row.pk).update(**cleaned)

    concerning = Q(player=player) | Q(by=player) | Q(match__in=Match.objects.of(player.pk))
    reported = Q(kind=Action.Kind.CLOSE_REPORT, player__in=player.reports_made.values("player"))
    replace(Action.objects.filter(concerning | reported), "reason", "detail")
    replace(player.reports.all(), "text", "note")
    replace(player.reports_made.all(), "note")
    users = ContentType.objects.get_for_model(User)
    edits = LogEntry.objects.filter(content_type=users, object_id=str(player.pk))
    edits.update(object_repr=stand_in)


def _blank(player: User, stand_in: str) -> None:
    RetiredName.of(player.username).save()
    for field in User._meta.concrete_fields:
        if field.name not in KEPT:
            setattr(player, field.attname, field.get_default())
    player.username, player.is_active, player.deleted_at = stand_in, False, timezone.now()
    player.set_unusable_password()
    player.save()
    sessions.end_all(player)
