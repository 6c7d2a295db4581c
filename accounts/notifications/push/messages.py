"""What a device is sent. `js/service-worker.js` shows it as a notification."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import timedelta

from django.conf import settings
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import languages
from accounts.models import Notice, Push, PushDevice
from okiya_site.common import markdown

Kind = Push.Kind
# At four bytes a letter, these keep a message under 2,800 bytes, which every service takes.
LONGEST_TITLE, LONGEST_BODY, MOST_IDS = 120, 200, 80
LINES = 3
# A service keeps a message this long for a device that is off.
USUAL_LIFE, SHORT_LIFE = timedelta(days=1), timedelta(minutes=10)
SHORT_LIVED = Notice.Kind.MATCH_READY, Notice.Kind.SEARCHING, Notice.Kind.REMINDER

# Apps add a function of the player's id, which counts the turns that wait for them there.
TURN_COUNTS: list[Callable[[int], int]] = []


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    url: str
    tag: str  # it replaces a notification that has the same
    lang: str
    turns: int  # for the app's icon
    notices: list[int] = field(default_factory=list)  # it is cleared once one has been dealt with
    silent: bool = False
    lasts: timedelta = SHORT_LIFE

    @property
    def payload(self) -> bytes:
        shown = {name: value for name, value in asdict(self).items() if name != "lasts"}
        shown |= {"title": _cut(self.title, LONGEST_TITLE), "body": _cut(self.body, LONGEST_BODY)}
        return json.dumps(shown, ensure_ascii=False).encode()


def write(device: PushDevice, pushes: Sequence[Push], *, silent: bool) -> Message:
    """Write one message for these pushes of one kind, which are given oldest first."""
    notices = [push.notice for push in reversed(pushes) if push.notice]
    kind, turns = pushes[0].kind, sum(count(device.player_id) for count in TURN_COUNTS)
    language = languages.supported(device.player.language, device.language, settings.LANGUAGE_CODE)
    with translation.override(language), timezone.override(device.player.zone):
        if not notices:
            title, body = _("This is a test"), _("Notifications work on this device.")
            return Message(title, body, reverse("account"), "test", language, turns)
        title, body, url = _one(notices[0]) if len(notices) == 1 else _several(notices, kind, turns)
    return Message(
        title,
        body,
        url,
        tag=kind if kind == Kind.TURNS else f"{kind}-{notices[-1].pk}",
        lang=language,
        turns=turns,
        notices=[notice.pk for notice in notices[:MOST_IDS]],
        silent=silent,
        lasts=SHORT_LIFE if all(each.kind in SHORT_LIVED for each in notices) else USUAL_LIFE,
    )


def _one(notice: Notice) -> tuple[str, str, str]:
    body = markdown.as_text(notice.announcement.body) if notice.announcement else ""
    if notice.deadline:
        deadline = date(timezone.localtime(notice.deadline), _("l j F, H:i"))
        body = _("Move by %(deadline)s.") % {"deadline": deadline}
    return str(notice), body, notice.path


def _several(notices: Sequence[Notice], kind: str, turns: int) -> tuple[str, str, str]:
    lines = [str(notice) for notice in notices[: LINES + 1]]
    paths = {notice.path for notice in notices}
    if kind == Kind.TURNS and len(paths) > 1:
        title = ngettext("Your turn in %d match", "Your turn in %d matches", turns) % turns
        return title, "\n".join(lines[:LINES]), reverse("your_turn")
    title = notices[0].and_more(len(notices) - 1)
    return title, "\n".join(lines[1:]), paths.pop() if len(paths) == 1 else reverse("notices")


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
