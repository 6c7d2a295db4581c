"""A player's name, their ways of logging in, and their powers."""

from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices
from accounts import services as accounts
from accounts.models import NAME_TAKEN, RetiredName, User
from games.matches.refusals import Invalid, TooLate
from games.moderation import group, powers
from games.moderation.services import log
from games.moderation.services.players import MODERATION, locked


def name_is_taken(name: str, *, player: User) -> bool:
    return User.objects.named(name).exclude(pk=player.pk).exists() or RetiredName.includes(name)


@transaction.atomic
def rename(*, by: User, player: User, reason: str, name: str) -> None:
    player = locked(player, by=by)
    if name_is_taken(name, player=player):
        raise Invalid(NAME_TAKEN)
    log.record(log.Kind.RENAME, by=by, reason=reason, player=player, detail=f"{player} → {name}")
    player.username = name
    try:
        player.save(update_fields=["username"])
    except IntegrityError as error:  # someone signed up with it meanwhile
        raise Invalid(NAME_TAKEN) from error
    sentence = gettext_noop("A moderator has changed your name to %(name)s: %(reason)s")
    notices.tell(player, MODERATION, sentence, about=player, reason=reason)


def has_second_factor(player: User) -> bool:
    return bool(Authenticator.objects.filter(user=player).exists())


@transaction.atomic
def reset_second_factor(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by)
    if not has_second_factor(player):
        raise TooLate(_("This player has no second factor."))
    log.record(log.Kind.RESET_FACTOR, by=by, reason=reason, player=player)
    Authenticator.objects.filter(user=player).delete()
    sentence = gettext_noop("A moderator has turned off two-factor login for your account.")
    notices.tell(player, MODERATION, sentence)


@transaction.atomic
def make_reset_path(*, by: User, player: User, reason: str) -> str:
    player = locked(player, by=by)
    powers.require(powers.over_account(by, player))
    log.record(log.Kind.RESET_LINK, by=by, reason=reason, player=player)
    return accounts.password_reset_path(user=player)


def is_moderator(player: User) -> bool:
    return player.is_staff and player.groups.filter(name=group.NAME).exists()


@transaction.atomic
def appoint(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by)
    powers.require(powers.over_account(by, player))
    if player.is_guest or not player.is_active:
        raise Invalid(_("Only a member in good standing can be a moderator."))
    log.record(log.Kind.APPOINT, by=by, reason=reason, player=player)
    player.groups.add(Group.objects.get_or_create(name=group.NAME)[0])
    player.is_staff = True
    player.save(update_fields=["is_staff"])


@transaction.atomic
def dismiss(*, by: User, player: User, reason: str) -> None:
    player = locked(player, by=by)
    powers.require(powers.over_account(by, player))
    if not is_moderator(player):
        raise TooLate(_("This player is not a moderator."))
    log.record(log.Kind.DISMISS, by=by, reason=reason, player=player)
    player.groups.remove(*Group.objects.filter(name=group.NAME))
    player.is_staff = player.is_superuser
    player.save(update_fields=["is_staff"])
