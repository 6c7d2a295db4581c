"""A player's name, and their ways of logging in."""

from allauth.mfa.models import Authenticator
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django_stubs_ext import StrOrPromise

from accounts import services as accounts
from accounts.models import EMAIL_TAKEN, NAME_TAKEN, RetiredName, User
from accounts.notifications import alerts, notices
from games.moderation import powers
from games.moderation.models import Action
from games.moderation.services import log
from games.moderation.services.players import MODERATION, locked
from okiya_site.common.refusals import Invalid, TooLate

ARROW = " → "  # between the old name and the new, in a log entry's detail


def name_is_taken(name: str, *, player: User) -> bool:
    if name.lower() == player.username.lower():
        return False
    return User.objects.named(name).exists() or RetiredName.includes(name)


def former_names(player: User) -> set[str]:
    renames = player.moderation_log.filter(kind=log.Kind.RENAME)
    return {detail.partition(ARROW)[0] for detail in renames.values_list("detail", flat=True)}


def formerly_named(name: str) -> User | None:
    renames = Action.objects.filter(kind=log.Kind.RENAME, detail__istartswith=name + ARROW)
    entry = renames.first()
    return entry.player if entry else None


@transaction.atomic
def rename(
    *, by: User, player: User, reason: StrOrPromise, name: str, seen: int | None = None
) -> None:
    """The old name is retired, so that nobody can pass for them. Only they can have it back."""
    player = locked(player, by=by, may=powers.over_name, seen=seen)
    if name == player.username:
        raise Invalid(_("That is their name already."))
    was_theirs = name.lower() in map(str.lower, former_names(player))
    if name_is_taken(name, player=player) and not was_theirs:
        raise Invalid(NAME_TAKEN)
    detail = player.username + ARROW + name
    log.record(log.Kind.RENAME, by=by, reason=reason, player=player, detail=detail)
    RetiredName.of(player.username).save()
    player.username = name
    try:
        player.save(update_fields=["username"])
    except IntegrityError as error:  # someone signed up with it meanwhile
        raise Invalid(NAME_TAKEN) from error
    if player != by:
        sentence = gettext_noop("A moderator has changed your name to %(name)s: %(reason)s")
        notices.tell(player, MODERATION, sentence, about=player, reason=reason)


@transaction.atomic
def change_email(*, by: User, player: User, email: str) -> None:
    player = locked(player, by=by, may=powers.over_account)
    previous, player.email = player.email, email
    try:
        player.save(update_fields=["email"])
    except IntegrityError as error:
        raise Invalid(EMAIL_TAKEN) from error
    accounts.adopt_email(user=player, previous=previous)
    # The old address may be lost to them, or there may have been none.
    sentence = gettext_noop("An admin has changed the e-mail address of your account.")
    notices.tell(player, MODERATION, sentence, by_mail=False)


def has_second_factor(player: User) -> bool:
    return bool(Authenticator.objects.filter(user=player).exists())


@transaction.atomic
def reset_second_factor(*, by: User, player: User, reason: str, seen: int | None = None) -> None:
    player = locked(player, by=by, seen=seen)
    if not has_second_factor(player):
        raise TooLate(_("This player does not use two-factor login."))
    log.record(log.Kind.RESET_FACTOR, by=by, reason=reason, player=player)
    Authenticator.objects.filter(user=player).delete()
    sentence = gettext_noop("A moderator has turned off two-factor login for your account.")
    notices.tell(player, MODERATION, sentence, by_mail=False)
    alerts.second_factor_removed(player)  # which is mailed even to those who want no notices


@transaction.atomic
def make_reset_path(*, by: User, player: User, reason: str) -> str:
    player = locked(player, by=by, may=powers.over_account)
    log.record(log.Kind.RESET_LINK, by=by, reason=reason, player=player)
    return accounts.password_reset_path(user=player)
