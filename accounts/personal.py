"""What accounts store about a player."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from accounts import sessions
from accounts.models import Block, Follow, Invitation, Mail, Notice, Presence, RetiredName, User
from accounts.tasks import erase_sessions
from okiya_site.common.after_commit import enqueue
from okiya_site.common.personal_data import Json, each, pick, pick_each

ACCOUNT = (
    "username email date_joined last_login is_staff is_superuser is_program mailed_at alerted_at "
    "real_name muted_until mute_reason suspended_until suspension_reason"
)
PREFERENCES = (
    "theme sound hints confirm_moves time_zone night_starts mailing digest_hour search_alerts "
    "push_turns push_warnings push_challenges push_starts push_results language browser_language "
    "shows_real_name push_messages"
)
# Every other column goes back to its default, so one that is added later is erased too.
KEPT = {"id", "is_guest", "date_joined"}


def export(player: User) -> Json:
    seen_at = Presence.objects.filter(player=player).values_list("seen_at", flat=True).first()
    second_factors = Authenticator.objects.filter(user=player)
    follows, blocks = Follow.objects.filter(by=player), Block.objects.filter(by=player)
    invitations = Invitation.objects.filter(used_by=player)
    return {
        "account": pick(player, ACCOUNT)
        | {
            "last_seen": seen_at,
            "invited": invitations.exists(),
            "groups": list(player.groups.values_list("name", flat=True)),
        },
        "preferences": pick(player, PREFERENCES),
        "addresses": pick_each(EmailAddress.objects.filter(user=player), "email verified primary"),
        "invitations": pick_each(invitations, "email note language mailed_at"),
        "second_factors": pick_each(second_factors, "type created_at last_used_at"),
        "devices": pick_each(UserSession.objects.filter(user=player), "created_at ip user_agent"),
        "push_devices": pick_each(
            player.push_devices.all(), "created_at user_agent language service pushed_at"
        ),
        "follows": list(follows.values_list("player__username", flat=True)),
        "blocks": list(blocks.values_list("player__username", flat=True)),
        "notices": (
            {"text": str(notice), **pick(notice, "kind path deadline created_at seen")}
            for notice in each(Notice.objects.filter(player=player).with_names())
        ),
    }


def erase(player: User) -> None:
    """The account's row stays, nameless, because opponents' histories rest on it."""
    addresses = EmailAddress.objects.filter(user=player)
    # Also one that they did not use, unless the address was never shown to be theirs.
    theirs = addresses.filter(verified=True) if settings.SENDS_MAIL else addresses
    unused = Q(used_by=None, email__in=theirs.values("email"))
    Invitation.objects.filter(Q(used_by=player) | unused).delete()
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
        Notice.objects.filter(player=player),
        player.push_devices.all(),
    ):
        rows.delete()
    player.groups.clear()
    player.user_permissions.clear()
    _blank(player)
    sessions.end_all(player)
    enqueue(erase_sessions.s(player.pk))


def name_once_deleted(player: User) -> str:
    """No member's name has a dot, so this one is free."""
    return f"Deleted.{player.pk}"


def _blank(player: User) -> None:
    RetiredName.of(player.username).save()
    for field in User._meta.concrete_fields:
        if field.name not in KEPT:
            setattr(player, field.attname, field.get_default())
    player.username = name_once_deleted(player)
    player.is_active, player.deleted_at = False, timezone.now()
    player.set_unusable_password()
    player.save()
