"""Telling players things. A notice commits with whatever it tells of."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.functional import Promise
from django_stubs_ext import StrOrPromise

from accounts import timezones
from accounts.models import Announcement, Mailing, Notice, Push, User
from accounts.notifications import nudges
from accounts.notifications.push import queue as pushes

Kind = Notice.Kind
GRACE = timedelta(minutes=1)  # for a player who is on the site to see it first
TIME_TO_ARRIVE = timedelta(seconds=10)  # the same for a live match, which cannot wait long
KEPT_FOR = timedelta(days=90)


def tell(
    player: User,
    kind: Kind,
    template: str,
    *,
    path: str = "/",
    about: User | None = None,
    also_about: Collection[User] = (),
    deadline: datetime | None = None,
    by_mail: bool = True,
    **words: StrOrPromise,
) -> None:
    """`template` is marked with `gettext_noop`. Users' text goes in `words`, never in it.

    A word that depends on the language, such as a date, must be lazy: see `stored`.
    """
    if player.is_bot or player.deleted_at:
        return
    notice = Notice.objects.create(
        player=player,
        kind=kind,
        template=template,
        words=stored(words),
        about=about,
        path=path,
        deadline=deadline,
        mail_at=mail_time(player, kind) if by_mail else None,
    )
    if also_about:
        notice.also_about.add(*also_about)
    pushes.add([notice])
    nudges.nudge(player.pk)


def tell_all(
    players: Iterable[User],
    kind: Kind,
    template: str,
    *,
    path: str,
    by_mail: bool = True,
    pushed_as: Push.Kind | None = None,
    announcement: Announcement | None = None,
    **words: StrOrPromise,
) -> None:
    """Tell many players the same thing, in one statement."""
    in_each_language = stored(words)
    told = Notice.objects.bulk_create(
        Notice(
            player=player,
            kind=kind,
            template=template,
            words=in_each_language,
            announcement=announcement,
            path=path,
            mail_at=mail_time(player, kind) if by_mail else None,
        )
        for player in players
        if not (player.is_bot or player.deleted_at)
    )
    pushes.add(told, pushed_as)
    for notice in told:
        nudges.nudge(notice.player_id)


def stored(words: Mapping[str, StrOrPromise]) -> dict[str, str | dict[str, str]]:
    """A lazy word is kept in every language, since nobody knows yet in which it will be read."""
    return {
        name: _in_each_language(word) if isinstance(word, Promise) else word
        for name, word in words.items()
    }


def _in_each_language(word: StrOrPromise) -> dict[str, str]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = str(word)
    return texts


def withdraw(path: str, *kinds: Kind) -> None:
    """These no longer hold: the turn has been played, or the challenge answered."""
    Notice.objects.filter(path=path, kind__in=kinds).delete()


def mark_seen(notices: QuerySet[Notice]) -> None:
    if unseen := list(notices.filter(seen=False).values_list("pk", "player")):
        Notice.objects.filter(pk__in=[pk for pk, _ in unseen]).update(seen=True)
        for player_id in {player_id for _, player_id in unseen}:
            nudges.nudge(player_id)


def see_page(player_id: int | None, path: str) -> None:
    if player_id:
        about_it = Notice.objects.filter(player=player_id, path=path)
        mark_seen(about_it.exclude(kind=Kind.MODERATION))  # those must be acknowledged


def mail_time(player: User, kind: str) -> datetime | None:
    now = timezone.now()
    if not settings.SENDS_MAIL or player.mailing == Mailing.NEVER:
        return None
    if kind in (Kind.MATCH_READY, Kind.SEARCHING):
        return now + TIME_TO_ARRIVE
    if kind in Notice.URGENT:
        return now
    if player.mailing == Mailing.DIGEST:
        return timezones.next_morning(now, player.zone, player.digest_hour)
    return now if kind == Kind.ANNOUNCEMENT else now + GRACE


def reschedule(player: User) -> None:
    """After the player has changed how, or at what hour, they want mail."""
    for notice in player.notices.filter(mail_at__isnull=False):
        waiting = Notice.objects.filter(pk=notice.pk, mail_at__isnull=False)
        waiting.update(mail_at=mail_time(player, notice.kind))
