"""Sending the pushes that have fallen due, as few notifications as will say it all.

A browser must show every push that it gets, so whatever should not be shown is held back here.
"""

import logging
import threading
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from accounts.models import Notice, Push, PushDevice
from accounts.notifications.push import devices, messages, protocol, queue
from okiya_site.common import sweep
from okiya_site.common.threads import release_connection

Failure = PushDevice.Failure
logger = logging.getLogger(__name__)

CLAIMED_FOR = timedelta(minutes=2)  # after which another worker takes over from one that has died
LONGEST_HOLD = timedelta(minutes=1)  # while more notices of the same kind keep coming
ONE_SOUND_IN = timedelta(minutes=2)
ATTEMPTS, FIRST_RETRY = 5, timedelta(seconds=15)  # and each wait is four times the last

_free_threads: defaultdict[str, threading.Semaphore] = defaultdict(
    lambda: threading.Semaphore(protocol.AT_ONCE)
)


def start() -> None:
    """Set threads of this worker to send what is due, and return without waiting for them.

    Each service has a few threads of its own. So one that hangs holds up neither the queue that
    this was called from, nor any other service, and a host needs no further worker.
    """
    if not sweep.due(Push, "due_at", timezone.now()):
        return
    for service, waiting in _ready().values_list("service").annotate(Count("pk")):
        for _thread in range(waiting):
            if not _free_threads[service].acquire(blocking=False):
                break
            threading.Thread(target=_work, args=[service], name="push", daemon=True).start()


def _work(service: str) -> None:
    try:
        sweep.each([service], send_due)
    finally:
        _free_threads[service].release()
        connection.close()


def send_due(service: str) -> None:
    """Deal with each of this service's devices that has something due and is not being sent to."""
    ready = _ready().filter(service=service)
    sweep.each(ready.values_list("pk", flat=True), _send_to)


def _ready() -> QuerySet[PushDevice]:
    now = timezone.now()
    due = Push.objects.filter(due_at__lte=now).values("device")
    return PushDevice.objects.filter(pk__in=due).exclude(waits_until__gt=now)


def _send_to(device_id: int) -> None:
    row = PushDevice.objects.filter(pk=device_id)
    # Of two threads, one updates the row.
    if not _ready().filter(pk=device_id).update(waits_until=timezone.now() + CLAIMED_FOR):
        return
    if not (device := row.select_related("player").first()) or devices.forget_if_ended(device):
        return
    wait_until = None
    # One at a time, and each from the notices as they stand after the last.
    while not wait_until and (pushes := _next_message(device)):
        message = messages.write(device, pushes, silent=_is_silent(device, pushes))
        release_connection()
        reply = protocol.post(device, message)
        if reply.is_gone:
            row.filter(endpoint=device.endpoint).delete()  # unless it was replaced meanwhile
            break
        wait_until = _record(device, [push for push in pushes if push.due_at], reply)
    row.update(waits_until=wait_until)


def _next_message(device: PushDevice) -> Sequence[Push]:
    """Return the pushes that the next message covers. Those that must wait are put off."""
    now = timezone.now()
    for pushes in _grouped(device):
        unsent = {push.pk: push.due_at for push in pushes if push.due_at}
        if not unsent or min(unsent.values()) > now:
            continue
        send_at = _time_to_send(device, [push for push in pushes if push.due_at], now)
        if send_at <= now:
            return pushes
        Push.objects.filter(pk__in=unsent).update(due_at=send_at)
    return []


def _grouped(device: PushDevice) -> list[list[Push]]:
    """Sort what is worth saying by the notification that would say it, and forget the rest."""
    groups, stale = defaultdict(list), []
    pushes = device.pushes.select_related("notice__about").prefetch_related("notice__also_about")
    for push in pushes.order_by("pk"):
        if not _is_worth_saying(device, push):
            stale.append(push.pk)
        elif _cannot_wait(push):
            groups[f"only {push.pk}"].append(push)
        # One notification stands for all unseen turns. The others count only a burst.
        elif push.due_at or push.kind == Push.Kind.TURNS or _has_just_sounded(push):
            groups[_group_of(push)].append(push)
    Push.objects.filter(pk__in=stale).delete()
    return list(groups.values())


def _group_of(push: Push) -> str:
    """A missed turn does not join a time warning, whose tap must lead to a move or a vacation."""
    is_too_late = push.notice and push.notice.kind == Notice.Kind.MISSED_TURN
    return "missed" if is_too_late else push.kind


def _is_worth_saying(device: PushDevice, push: Push) -> bool:
    if not push.notice:
        return bool(push.due_at)
    even_if_seen = push.due_at and push.notice.kind in Notice.EVEN_IF_SEEN
    return queue.wants(device.player, push.kind) and bool(even_if_seen or not push.notice.seen)


def _cannot_wait(push: Push) -> bool:
    """A test, or a live match that the player has asked for, goes by itself and at any hour."""
    return not push.notice or push.notice.kind == Notice.Kind.MATCH_READY


def _has_just_sounded(push: Push) -> bool:
    return bool(push.sent_at and timezone.now() - push.sent_at < ONE_SOUND_IN)


def _is_silent(device: PushDevice, pushes: Sequence[Push]) -> bool:
    is_night = device.player.night.covers(timezone.now())
    return any(map(_has_just_sounded, pushes)) or (is_night and not _cannot_wait(pushes[0]))


def _time_to_send(device: PushDevice, unsent: Sequence[Push], now: datetime) -> datetime:
    """Wait for a pause in the notices of this kind, and then for the end of the player's night.

    The morning may be too late: a clock of days runs all night, and one of hours keeps the night
    that its player had when the match began.
    """
    if _cannot_wait(unsent[0]):
        return now
    pause = max(push.due_at for push in unsent if push.due_at)
    notices = [push.notice for push in unsent if push.notice]
    soonest = max(now, min(pause, min(each.created_at for each in notices) + LONGEST_HOLD))
    awake = device.player.night.after(soonest)
    return soonest if any(each.deadline and each.deadline <= awake for each in notices) else awake


def _record(device: PushDevice, sent: Sequence[Push], reply: protocol.Reply) -> datetime | None:
    """Store how it went, and return when to try again if that is worth doing."""
    now, row = timezone.now(), PushDevice.objects.filter(pk=device.pk)
    pushes = Push.objects.filter(pk__in=[push.pk for push in sent])
    if not reply.failure:
        pushes.update(due_at=None, sent_at=now)
        row.update(pushed_at=now, failed_at=None, failure="", error="")
        return None
    row.update(failed_at=now, failure=reply.failure, error=reply.words)
    if reply.failure not in (Failure.BUSY, Failure.UNAVAILABLE):
        logger.error("%s refused a push to device %s: %s", device.service, device.pk, reply.words)
        pushes.delete()
        return None
    logger.warning("%s took no push to device %s: %s", device.service, device.pk, reply.words)
    pushes.update(attempts=F("attempts") + 1)
    pushes.filter(attempts__gte=ATTEMPTS).delete()
    backoff: timedelta = FIRST_RETRY * 4 ** min(*(push.attempts for push in sent), ATTEMPTS - 2)
    return now + max(reply.retry_after, backoff)
