"""What people do to a competition. Views, the API and the admin all call these."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import timezones
from accounts.models import Club, Organisers, User
from games.competitions import (
    arenas,
    leagues,
    notifications,
    progress,
    results,
    schedules,
    standings,
    storage,
)
from games.competitions.models import (
    MAX_NAME,
    NO_DIVISION,
    Cancellation,
    Competition,
    Entrant,
    Kind,
    Outcome,
    Pairing,
    State,
    Status,
    plays_at_tables,
)
from games.ladder.services import rating_of
from games.lobby import eligibility
from games.matches.chat import plain
from games.matches.errors import by_the_rules
from games.matches.origins import CLUB_LEAGUE
from games.matches.terms import Terms, TimeControl
from games.rules.game import GAMES, Game
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Invalid, NotYours, TooFast, TooLate

MAX_ENTRANTS, MAX_ORGANISED = 1000, 10
ARENA_MINUTES = range(1, 12 * 60 + 1)
EARLIEST_START, LATEST_START = timedelta(minutes=-5), timedelta(days=365)
NEW_COMPETITIONS = Limit("competitions", times=30, seconds=3600)
DIVISIONS_AT_ONCE = 4  # whose matches the organiser's own request starts


# Organising


def games() -> list[Game[Any]]:
    """Return the games for which there is a schedule."""
    return [game for game in GAMES.values() if 2 in game.seats or plays_at_tables(game)]


def may_organise(player: User) -> bool:
    return player.is_staff or (not player.is_guest and Club.get().organisers == Organisers.MEMBERS)


@transaction.atomic
def create(
    *,
    organiser: User,
    name: str,
    kind: str,
    terms: Terms,
    starts_at: datetime | None = None,
    minutes: int = 0,
    repeats: bool = False,
    listed: bool = True,
) -> Competition:
    """Open a competition for entries. Without `starts_at` it waits for its organiser."""
    eligibility.check_member(organiser)
    if not may_organise(User.objects.locked(organiser.pk)):
        raise NotYours(_("On this site only admins and moderators organise competitions."))
    name = " ".join(plain(name).split())
    if not 0 < len(name) <= MAX_NAME:
        raise Invalid(_("Give it a name of at most %d characters.") % MAX_NAME)
    if terms.rules not in games():
        raise Invalid(_("%s has no competitions.") % terms.rules.name)
    with by_the_rules():
        options = terms.rules.clean_options(terms.rules.competition_options() | terms.options)
    terms.time_control.check()
    _check_kind(kind, terms, minutes, repeats)
    now = timezone.now()
    if starts_at and not now + EARLIEST_START <= starts_at <= now + LATEST_START:
        raise Invalid(_("Choose a start time in the future, at most a year from now."))
    _check_not_too_many(organiser)

    competition = Competition(
        **replace(terms, options=options).columns(),
        name=name,
        kind=kind,
        organiser=organiser,
        key="" if listed else secrets.token_urlsafe(12),
        starts_at=starts_at and max(starts_at, now),
        minutes=minutes if kind == Kind.ARENA else 0,
        repeats=repeats,
    )
    reminder_time = storage.reminder_time(competition)
    competition.reminded = bool(reminder_time and reminder_time <= now)
    return storage.save(competition)


def _check_kind(kind: str, terms: Terms, minutes: int, repeats: bool) -> None:
    if kind == Kind.LEAGUE:
        if terms.is_live:
            raise Invalid(_("A league is played by correspondence."))
    elif not terms.is_live:
        raise Invalid(_("An arena is played live."))
    elif minutes not in ARENA_MINUTES:
        raise Invalid(_("An arena lasts from 1 to %d minutes.") % ARENA_MINUTES[-1])
    elif repeats:
        raise Invalid(_("Only a league can repeat."))


def _check_not_too_many(organiser: User) -> None:
    if organiser.is_staff:
        return
    if Competition.objects.current().filter(organiser=organiser).count() >= MAX_ORGANISED:
        raise Invalid(_("You can organise %d competitions at a time.") % MAX_ORGANISED)
    if not NEW_COMPETITIONS.allows(organiser.pk):
        raise TooFast(_("You are making competitions too fast. Try again later."))


def games_without_a_league() -> list[Game[Any]]:
    """Return the games of which an admin is offered a ready season."""
    taken = set(_club_leagues().values_list("game", flat=True))
    return [game for game in games() if game.slug not in taken]


def _club_leagues() -> QuerySet[Competition]:
    return Competition.objects.current().filter(repeats=True, key="")


@transaction.atomic
def create_club_league(*, organiser: User, game: Game[Any]) -> Competition:
    """Open a rated league that repeats, and starts one evening in a week. It is made only once."""
    if not User.objects.locked(organiser.pk).is_staff:
        raise NotYours(_("You are not allowed to do that."))
    if existing := _club_leagues().filter(game=game.slug).first():
        return existing
    in_six_days = timezone.now() + timedelta(days=6)
    return create(
        organiser=organiser,
        name=CLUB_LEAGUE % game.name,
        kind=Kind.LEAGUE,
        terms=Terms(game.slug, {}, TimeControl(days=usual_days(game)), rated=True),
        starts_at=timezones.next_morning(in_six_days, organiser.zone, hour=18),
        repeats=True,
    )


def usual_days(game: Game[Any]) -> int:
    """Return the days for a turn that keep a season of this game to two or three months."""
    return 1 if game.is_long else 2


def start(*, competition_id: int, by: User) -> Competition:
    """Start it now, whenever it was due to."""
    with transaction.atomic():
        competition = _organised_by(by, competition_id)
        if not competition.is_open:
            raise TooLate(_("This competition has started already."))
        if not progress.has_enough_entrants(competition):
            raise Invalid(_("A league needs at least %d players.") % schedules.SMALLEST_FIELD)
        progress.begin(competition, timezone.now())
    leagues.start_matches(competition_id, divisions=DIVISIONS_AT_ONCE)
    return Competition.objects.get(pk=competition_id)


@transaction.atomic
def cancel(*, competition_id: int, by: User) -> Competition:
    return progress.cancel(_organised_by(by, competition_id), Cancellation.ORGANISER)


def _organised_by(player: User, competition_id: int) -> Competition:
    competition = storage.lock(competition_id)
    if competition.organiser_id != player.pk:
        raise NotYours(_("Only its organiser can do that."))
    _check_not_over(competition)
    return competition


def _check_not_over(competition: Competition) -> None:
    if competition.status == Status.CANCELLED:
        raise TooLate(_("This competition has been cancelled."))
    if competition.is_over:
        raise TooLate(_("This competition is over."))


# Taking part


def may_enter(competition: Competition, player_id: int | None, key: str) -> bool:
    """Whether this player has the link that a competition by link asks for, or needs none."""
    if not competition.key or competition.organiser_id == player_id:
        return True
    has_entered = _entries(competition, player_id).exclude(state=State.REMOVED).exists()
    return has_entered or constant_time_compare(key, competition.key)


def _entries(competition: Competition, player_id: int | None) -> QuerySet[Entrant]:
    """The player's entries in this competition, and in the season before."""
    seasons = [competition.pk, competition.previous_id]
    return Entrant.objects.filter(competition__in=seasons, player=player_id or 0)


@transaction.atomic
def join(*, competition_id: int, player: User, key: str = "") -> Competition:
    """Enter, or return from a pause. A league that is running enters them for its next season."""
    eligibility.check_member(player)
    competition, now = storage.lock(competition_id), timezone.now()
    _check_not_over(competition)
    if _entries(competition, player.pk).filter(state=State.REMOVED).exists():
        raise NotYours(_("A moderator has removed you from this competition."))
    if not (entrant := competition.entrant(player.pk)):
        _enter(competition, player, key, now)
    elif entrant.state == State.WITHDRAWN:
        raise TooLate(_("You have withdrawn from this season, and forfeited its matches."))
    elif entrant.state == State.PAUSED:
        entrant.state = State.ENTERED
        # Or a pause would be a way to the front of the queue.
        entrant.free_since = entrant.free_since and max(entrant.free_since, now)
        entrant.save(update_fields=["state", "free_since"])
    arenas.attend(competition, player.pk)
    return storage.save(competition)


def _enter(competition: Competition, player: User, key: str, now: datetime) -> None:
    if not may_enter(competition, player.pk, key):
        raise NotYours(_("You need an invitation link to join. Ask the organiser for it."))
    if competition.entrants.count() >= MAX_ENTRANTS:
        raise TooLate(_("This competition is full."))
    is_late_for_league = competition.is_running and not competition.is_arena
    if is_late_for_league and not competition.repeats:
        raise TooLate(_("This league has started, so nobody else can join."))
    if competition.is_arena and competition.has_run_out(now):
        raise TooLate(_("This arena’s time is up."))
    competition.entrants.create(
        player=player,
        state=State.NEXT_SEASON if is_late_for_league else State.ENTERED,
        division=NO_DIVISION if is_late_for_league else 1,
        rating=rating_of(player, competition.terms.ladder).points,
        free_since=now if competition.is_arena else None,
    )
    if competition.is_running and competition.is_arena:
        results.update_standings(competition, [1])


def leave(*, competition_id: int, player: User, only_if_free: bool = False) -> Competition:
    """Take back an entry, pause in a running arena, or withdraw from a running league.

    That last forfeits their matches. With `only_if_free` it is refused, as for a page that was
    loaded before the league started.
    """
    with transaction.atomic():
        competition = storage.lock(competition_id)
        _check_not_over(competition)
        if not (entrant := competition.entrant(player.pk)) or entrant.is_out:
            return competition
        if competition.is_open or entrant.state == State.NEXT_SEASON:
            entrant.delete()
        elif competition.is_arena:
            _set_state(entrant, State.PAUSED)
        elif only_if_free:
            raise TooLate(_("The league has started, so leaving would now forfeit your matches."))
        else:
            _set_state(entrant, State.WITHDRAWN)
        storage.save(competition)
    progress.forfeit_matches(competition)
    return competition


def _set_state(entrant: Entrant, state: State) -> None:
    entrant.state = state
    entrant.save(update_fields=["state", "division"])
    if entrant.is_out and entrant.division != NO_DIVISION:
        results.update_standings(entrant.competition, [entrant.division])


# For moderators, whose own services check their powers and write the log.


@transaction.atomic
def call_off(*, competition_id: int) -> None:
    competition = storage.lock(competition_id)
    _check_not_over(competition)
    progress.cancel(competition, Cancellation.MODERATOR)


@transaction.atomic
def remove(*, competition_id: int, player_id: int, reason: str) -> None:
    """Rank them last, without a trophy, and bar their return. The sweep forfeits their matches."""
    competition = storage.lock(competition_id)
    entrant = competition.entrant(player_id)
    if not entrant or entrant.state == State.REMOVED:
        raise TooLate(_("This player is not in the competition."))
    notifications.removed(entrant, reason)
    if competition.is_open:
        entrant.division = NO_DIVISION
    _set_state(entrant, State.REMOVED)
    storage.save(competition)


@transaction.atomic
def correct(*, competition_id: int, pairing_id: int, places: Sequence[int]) -> Pairing:
    """Give the seats these places in the competition. The match and its ratings do not change."""
    competition = storage.lock(competition_id)
    pairing = competition.pairings.select_for_update().get(pk=pairing_id)
    if not pairing.outcome:
        raise TooLate(_("This match has no result yet."))
    if (ranks := standings.ranks_of(places)) == pairing.ranks:
        raise TooLate(_("That is the result already."))
    results.record(pairing, Outcome.CORRECTED, ranks, pairing.scores)
    pairing.save()
    results.update_standings(competition, [pairing.division])
    notifications.corrected(competition, pairing.players)
    storage.save(competition)
    return pairing
