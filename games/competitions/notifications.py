"""What a competition tells its entrants."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.functional import lazy, lazystr
from django.utils.translation import gettext_noop
from django_stubs_ext import StrOrPromise

from accounts.models import Push, User
from accounts.notifications import notices
from accounts.notifications.notices import Kind
from games.competitions.models import OUT, Cancellation, Competition, Entrant
from games.matches.templatetags.seats import nth

STARTS = Push.Kind.STARTS  # other news of a competition is pushed as a result
CANCELLED: dict[str, str] = {
    Cancellation.ORGANISER: gettext_noop("%(competition)s was cancelled by its organiser"),
    Cancellation.MODERATOR: gettext_noop("%(competition)s was cancelled by a moderator"),
    Cancellation.TOO_FEW: gettext_noop("%(competition)s was called off, because too few joined"),
    Cancellation.NOT_STARTED: gettext_noop(
        "%(competition)s was called off, because its organiser never started it"
    ),
    Cancellation.OUTAGE: gettext_noop(
        "%(competition)s was called off, because the site was down for too long"
    ),
}


def reminder(competition: Competition) -> None:
    sentence = gettext_noop("%(competition)s starts within a day")
    if competition.is_arena:
        sentence = gettext_noop("%(competition)s starts in a few minutes")
    _tell(competition, _everyone(competition), sentence, kind=Kind.REMINDER)


def arena_started(arena: Competition, *, late: bool) -> None:
    _withdraw_reminders(arena)
    sentence = gettext_noop("%(competition)s has begun. Open its page to get an opponent")
    if late:
        sentence = gettext_noop(
            "%(competition)s has begun late, because the site was down. "
            "It will last as long as planned"
        )
    told = _everyone(arena)
    if not late:  # whoever has its page open sees it begin
        present = arena.entrants.filter(present_until__gt=timezone.now())
        present_ids = set(present.values_list("player", flat=True))
        told = [player for player in told if player.pk not in present_ids]
    _tell(arena, told, sentence, kind=Kind.REMINDER, by_mail=late)


def league_started(league: Competition) -> None:
    _withdraw_reminders(league)
    sentence = gettext_noop("%(competition)s has begun, and your matches are starting")
    _tell(league, _everyone(league), sentence, pushed_as=STARTS)


def extended(arena: Competition, minutes: int) -> None:
    sentence = gettext_noop(
        "The site was down, so %(competition)s has been extended by %(minutes)s min"
    )
    _tell(
        arena, _everyone(arena), sentence, kind=Kind.REMINDER, by_mail=False, minutes=f"{minutes}"
    )


def postponed(league: Competition, needed: int) -> None:
    _withdraw_reminders(league)
    sentence = gettext_noop(
        "%(competition)s needs %(needed)s players, so it will start a week later. "
        "You keep your place"
    )
    _tell(
        league,
        {league.organiser, *_everyone(league)},
        sentence,
        pushed_as=STARTS,
        needed=str(needed),
    )


def cancelled(competition: Competition) -> None:
    _withdraw_reminders(competition)
    told = set(_everyone(competition))
    if competition.cancellation == Cancellation.ORGANISER:
        told.discard(competition.organiser)
    else:
        told.add(competition.organiser)
    _tell(competition, told, CANCELLED[competition.cancellation])


def finished(competition: Competition) -> None:
    _withdraw_reminders(competition)
    entrants = competition.entrants.by_standing().exclude(state__in=OUT)
    winners = set(competition.entrants.winners())
    told: dict[tuple[str, int], list[User]] = {}
    for entrant in entrants:
        told.setdefault((_result(entrant, winners), entrant.rank), []).append(entrant.player)
    for (sentence, rank), players in told.items():
        place = lazy(nth, str)(rank)
        _tell(competition, players, sentence, by_mail=not competition.is_arena, place=place)


def _result(entrant: Entrant, winners: set[Entrant]) -> str:
    if entrant not in winners:
        if not entrant.points:
            return gettext_noop("%(competition)s is over")
        return gettext_noop("%(competition)s is over, and you came %(place)s")
    if entrant.division > 1:
        return gettext_noop("You won your division of %(competition)s")
    return gettext_noop("You won %(competition)s")


def carried_over(season: Competition, entered: Iterable[User], left_out: Iterable[User]) -> None:
    sentence = gettext_noop("You have a place in %(competition)s, which starts in a week")
    _tell(season, entered, sentence, pushed_as=STARTS)
    sentence = gettext_noop(
        "You seem to be away, so you have no place in %(competition)s. You can still join it"
    )
    _tell(season, left_out, sentence, pushed_as=STARTS)


def paused(arena: Competition, players: Iterable[User]) -> None:
    sentence = gettext_noop(
        "You were away from your match in %(competition)s, so you are paused until you return"
    )
    _tell(arena, players, sentence, kind=Kind.CALLED_OFF, by_mail=False)


def removed(entrant: Entrant, reason: str) -> None:
    sentence = gettext_noop("A moderator has removed you from %(competition)s: %(reason)s")
    _tell(entrant.competition, [entrant.player], sentence, kind=Kind.MODERATION, reason=reason)


def corrected(competition: Competition, player_ids: Iterable[int]) -> None:
    sentence = gettext_noop("A moderator has corrected one of your results in %(competition)s")
    _tell(competition, User.objects.filter(pk__in=player_ids), sentence)


def _everyone(competition: Competition) -> list[User]:
    entrants = competition.entrants.in_table().exclude(state__in=OUT).select_related("player")
    return [entrant.player for entrant in entrants]


def _withdraw_reminders(competition: Competition) -> None:
    notices.withdraw(competition.get_absolute_url(), Kind.REMINDER)


def _tell(
    competition: Competition,
    players: Iterable[User],
    sentence: str,
    *,
    kind: Kind = Kind.COMPETITION,
    by_mail: bool = True,
    pushed_as: Push.Kind | None = None,
    **words: StrOrPromise,
) -> None:
    path, name = competition.get_absolute_url(), lazystr(competition)
    notices.tell_all(
        players,
        kind,
        sentence,
        path=path,
        by_mail=by_mail,
        pushed_as=pushed_as,
        announcement=None,
        competition=name,
        **words,
    )
