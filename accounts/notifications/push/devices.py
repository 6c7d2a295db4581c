"""The browsers that a player has turned notifications on in.

A device belongs to a session, so whatever ends the session ends its notifications. The session also
remembers that they are wanted, by which a page knows to replace a subscription that has been lost.
"""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.models import PushDevice, User
from accounts.notifications.push.endpoints import service_of
from accounts.requests import PlayerRequest
from accounts.session_store import SessionStore
from okiya_site.common.refusals import Invalid

MOST = 10
WANTED = "push_device"  # in the session, with the id that its device had when it was last saved


def subscribe(request: PlayerRequest, *, endpoint: str, p256dh: str, auth: str) -> None:
    """Store this browser's subscription, in place of any that it had, as whichever player."""
    if not (service := service_of(endpoint)):
        raise Invalid(_("This site cannot send notifications to this browser."))
    key = request.session.session_key or ""
    with transaction.atomic():
        player = User.objects.locked(request.user.pk)
        PushDevice.objects.filter(endpoint=endpoint).exclude(session_key=key).delete()
        if sum(device.session_key != key for device in of(player)) >= MOST:
            refusal = _("You have notifications on %d devices. Remove one on your Account page.")
            raise Invalid(refusal % MOST)
        fields = {
            "player": player,
            "user_agent": request.headers.get("User-Agent", "")[:300],
            "language": get_language(),
            "endpoint": endpoint,
            "service": service,
            "p256dh": p256dh,
            "auth": auth,
        }
        device, _created = PushDevice.objects.update_or_create(session_key=key, defaults=fields)
    request.session[WANTED] = device.pk


def of(player: User) -> list[PushDevice]:
    """Return the player's devices that are still logged in, oldest first."""
    return [each for each in player.push_devices.order_by("pk") if not forget_if_ended(each)]


def current(request: HttpRequest) -> PushDevice | None:
    return PushDevice.objects.filter(session_key=request.session.session_key).first()


def follow_language(device: PushDevice) -> None:
    """Its pushes are in the language of its pages, which may have changed since it subscribed."""
    if device.language != get_language():
        PushDevice.objects.filter(pk=device.pk).update(language=get_language())


def remove(device: PushDevice) -> None:
    """End its notifications, so that its pages do not take them for lost and subscribe again."""
    session = SessionStore(device.session_key)
    if session.pop(WANTED, None):
        session.save()
    device.delete()


def forget_if_ended(device: PushDevice) -> bool:
    """Delete it if its session has ended in any way, or its service is no longer allowed."""
    player = sessions.user_of_session(device.session_key)
    if player and player.pk == device.player_id and service_of(device.endpoint):
        return False
    PushDevice.objects.filter(pk=device.pk, session_key=device.session_key).delete()
    return True


def forget_ended() -> None:
    for device in PushDevice.objects.all():
        forget_if_ended(device)


def on_logout(request: HttpRequest, **signal: object) -> None:
    if WANTED in request.session:
        PushDevice.objects.filter(session_key=request.session.session_key).delete()


def on_password_changed(request: HttpRequest, user: User, **signal: object) -> None:
    """The session that changes a password goes on under a new key, and keeps its device."""
    own = user.push_devices.filter(pk=request.session.get(WANTED, 0))
    own.update(session_key=request.session.session_key)
