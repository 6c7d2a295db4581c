"""What the people at a challenge are told about it."""

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from accounts.models import Notice, User
from accounts.notifications import notices
from accounts.notifications.notices import Kind
from games.lobby.models import Challenge


def invited(challenge: Challenge, player: User) -> None:
    sentence = gettext_noop("%(name)s challenges you")
    _tell(player, Kind.CHALLENGED, sentence, challenge, about=challenge.challenger)


def joined(challenge: Challenge, player: User) -> None:
    sentence = gettext_noop("%(name)s joined your table. You can start, or wait for more")
    _tell_maker(challenge, sentence, about=player)


def left(challenge: Challenge, player: User) -> None:
    _of(challenge, Kind.CHALLENGED).filter(player=player).delete()
    _of(challenge, Kind.TABLE).filter(about=player).delete()


def declined(challenge: Challenge, player: User) -> None:
    """Call this once the place has been freed, or the challenge closed."""
    if challenge.is_waiting:
        sentence = gettext_noop("%(name)s declined, so that seat at your table is free")
        _tell_maker(challenge, sentence, about=player)
    elif challenge.rematch_of:
        _tell_seated(challenge, gettext_noop("%(name)s declined the rematch"), about=player)
    elif challenge.is_table:
        sentence = gettext_noop("%(name)s declined, so your table will not be played")
        _tell_seated(challenge, sentence, about=player)
    else:
        _tell_seated(challenge, gettext_noop("%(name)s declined your challenge"), about=player)


def cancelled(challenge: Challenge) -> None:
    if not challenge.rematch_of:
        sentence = gettext_noop("%(name)s cancelled your table")
        _tell_seated(challenge, sentence, about=challenge.challenger)


def expired(challenge: Challenge) -> None:
    """Only where people had gathered. A challenge that nobody answered goes quietly."""
    if len(challenge.people) > 1 and not challenge.rematch_of:
        sentence = gettext_noop("%(name)s’s table has expired, because it was not started")
        for player in challenge.people:
            _tell(player, Kind.CALLED_OFF, sentence, challenge, about=challenge.challenger)


def started_without(challenge: Challenge, player: User) -> None:
    sentence = gettext_noop("%(name)s started the match before you had answered")
    _tell(player, Kind.CALLED_OFF, sentence, challenge, about=challenge.challenger)


def lost_seat(challenge: Challenge, player: User) -> None:
    sentence = gettext_noop(
        "Your seat at %(name)s’s table was freed, because you had left the site"
    )
    _tell(player, Kind.CALLED_OFF, sentence, challenge, about=challenge.challenger)


def closed(challenge: Challenge) -> None:
    notices.withdraw(challenge.get_absolute_url(), Kind.CHALLENGED, Kind.TABLE)


def _tell_maker(challenge: Challenge, sentence: str, *, about: User) -> None:
    """It replaces the last such notice. Even a live one is mailed, to fetch a maker who left."""
    path = challenge.get_absolute_url()
    notices.withdraw(path, Kind.TABLE)
    notices.tell(challenge.challenger, Kind.TABLE, sentence, path=path, about=about)


def _tell_seated(challenge: Challenge, sentence: str, *, about: User) -> None:
    """Tell the others who had agreed to play why there will be no match."""
    path = (challenge.rematch_of or challenge).get_absolute_url()
    for player in challenge.seated:
        if player != about:
            by_mail = not challenge.terms.is_live
            notices.tell(player, Kind.CALLED_OFF, sentence, path=path, about=about, by_mail=by_mail)


def _tell(player: User, kind: Kind, sentence: str, challenge: Challenge, *, about: User) -> None:
    path, by_mail = challenge.get_absolute_url(), not challenge.terms.is_live
    notices.tell(player, kind, sentence, path=path, about=about, by_mail=by_mail)


def _of(challenge: Challenge, kind: Kind) -> QuerySet[Notice]:
    return Notice.objects.filter(path=challenge.get_absolute_url(), kind=kind)
