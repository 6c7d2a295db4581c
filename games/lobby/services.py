"""Challenges, from being made to starting a match.

Players are locked before challenges, and in order, so that two acceptances that would withdraw
each other take turns.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news import summon
from games.ladder.services import rating_of
from games.lobby.models import Challenge, ChallengeQuerySet, Place, Status
from games.lobby.news import announce
from games.matches import heartbeat
from games.matches import services as matches
from games.matches.models import Match
from games.matches.refusals import Invalid, NotYours, TooLate, by_the_rules
from games.matches.terms import Terms

MAX_WAITING = 20
LIVE_LIFETIME = timedelta(minutes=20)
LIVE_LINK_LIFETIME = timedelta(hours=2)  # time to reach a friend, and for them to sign up
CORRESPONDENCE_LIFETIME = timedelta(days=7)


@transaction.atomic
def challenge(
    *, challenger: User, terms: Terms, opponents: Sequence[User | None], listed: bool = False
) -> Challenge:
    """Invite `opponents`, of whom None is anyone. Bots accept at once.

    A match that could change nobody's rating, as an established player's against bots, is casual.
    """
    players = [challenger, *opponents]
    _lock(players)
    with by_the_rules():
        terms = replace(terms, options=terms.rules.clean_options(terms.options))
    terms.clock.check()
    _check_table(terms, players)
    if terms.rated and not _can_be_rated(challenger, terms, opponents):
        terms = replace(terms, rated=False)

    # Pressing the button twice makes one challenge.
    for earlier in Challenge.objects.waiting().filter(challenger=challenger).with_places():
        same_players = [place.player for place in earlier.places] == players
        if same_players and (earlier.terms, earlier.listed) == (terms, listed):
            return earlier
    return _create(challenger, terms, players, listed=listed)


@transaction.atomic
def rematch(*, match: Match, player: User) -> Challenge:
    """Offer a rematch, or accept the one on offer."""
    if not match.seat_of(player.pk):
        raise NotYours(_("You did not play in this match."))
    if match.is_playing:
        raise Invalid(_("This match is not over yet."))
    players = [seat.player for seat in match.seats]
    _lock(players)
    if offer := current_rematch(match):
        return accept(challenge_id=offer.pk, player=player) if offer.is_waiting else offer
    _check_table(match.terms, players)
    opponents = [each for each in players if each != player]
    rated = match.rated and _can_be_rated(player, match.terms, opponents)
    return _create(player, replace(match.terms, rated=rated), players, rematch_of=match)


def current_rematch(match: Match) -> Challenge | None:
    return match.rematches.filter(status__in=[Status.WAITING, Status.STARTED]).first()


def accept(*, challenge_id: str, player: User) -> Challenge:
    heartbeat.catch_up()
    with transaction.atomic():
        _lock([player, *(place.player for place in Place.objects.filter(challenge=challenge_id))])
        challenge = _locked(challenge_id)
        place = challenge.place_of(player.pk)
        if place and place.accepted and (challenge.is_waiting or challenge.match_id):
            return challenge
        _check_waiting(challenge)
        if challenge.expires_at <= timezone.now():
            raise TooLate(_("This challenge has expired."))
        if not (place := place or challenge.free_place):
            raise NotYours(_("This challenge is for someone else."))
        place.player, place.accepted = player, True
        _check_table(challenge.terms, [each.player for each in challenge.places])
        place.save()
        return _start_if_full(challenge)


@transaction.atomic
def decline(*, challenge_id: str, player: User) -> Challenge:
    challenge = _locked(challenge_id)
    if not challenge.place_of(player.pk):
        raise NotYours(_("This challenge is for someone else."))
    _check_waiting(challenge)
    return _close(challenge, Status.DECLINED)


@transaction.atomic
def cancel(*, challenge_id: str, player: User) -> Challenge:
    challenge = _locked(challenge_id)
    if challenge.challenger != player:
        raise NotYours(_("Only the challenger can cancel a challenge."))
    _check_waiting(challenge)
    return _close(challenge, Status.CANCELLED)


@transaction.atomic
def withdraw(challenges: ChallengeQuerySet, status: Status = Status.CANCELLED) -> None:
    for each in challenges.waiting().select_for_update().order_by("pk"):
        _close(each, status)


def expire(challenge_id: str, *, served_until: datetime) -> None:
    due = Challenge.objects.filter(pk=challenge_id, expires_at__lte=served_until)
    withdraw(due, Status.EXPIRED)


def credit_outage(length: timedelta, **kwargs: object) -> None:
    Challenge.objects.waiting().update(expires_at=F("expires_at") + length)


def _create(
    challenger: User,
    terms: Terms,
    players: Sequence[User | None],
    *,
    listed: bool = False,
    rematch_of: Match | None = None,
) -> Challenge:
    places = [
        Place(
            number=n, player=player, accepted=bool(player and player.is_bot) or player == challenger
        )
        for n, player in enumerate(players)
    ]
    waiting = Challenge.objects.waiting().filter(challenger=challenger)
    if not all(place.accepted for place in places) and waiting.count() >= MAX_WAITING:
        raise Invalid(_("You have %d challenges waiting. Cancel one first.") % MAX_WAITING)
    if not terms.is_live:
        lifetime = CORRESPONDENCE_LIFETIME
    else:
        lifetime = LIVE_LINK_LIFETIME if None in players and not listed else LIVE_LIFETIME
    challenge = Challenge.objects.create(
        **terms.columns(),
        challenger=challenger,
        listed=listed,
        rematch_of=rematch_of,
        expires_at=timezone.now() + lifetime,
    )
    for place in places:
        place.challenge = challenge
    challenge.places = Place.objects.bulk_create(places)
    return _start_if_full(challenge)


def _start_if_full(challenge: Challenge) -> Challenge:
    players = [place.player for place in challenge.places if place.player and place.accepted]
    if len(players) < len(challenge.places):
        announce(challenge)
        return challenge
    terms = challenge.terms
    challenge.match = matches.start(terms=terms, players=players, rematch_of=challenge.rematch_of)
    _close(challenge, Status.STARTED)
    people = [player for player in players if not player.is_bot]
    for person in people if terms.is_live else []:
        # Nobody can sit at two running clocks.
        withdraw(Challenge.objects.filter(clock_days=0).involving(person.pk, accepted=True))
        if len(people) > 1:
            summon(person.pk, challenge.match.get_absolute_url())
    return challenge


def _close(challenge: Challenge, status: Status) -> Challenge:
    challenge.status = status
    challenge.save(update_fields=["status", "match"])
    announce(challenge)
    return challenge


def _lock(players: Iterable[User | None]) -> None:
    people = {player.pk for player in players if player and not player.is_bot}
    list(User.objects.filter(pk__in=people).order_by("pk").select_for_update(no_key=True))


def _locked(challenge_id: str) -> Challenge:
    return Challenge.objects.select_for_update().get(pk=challenge_id)


def _check_waiting(challenge: Challenge) -> None:
    if challenge.status == Status.STARTED:
        raise TooLate(_("This challenge has already been accepted."))
    if not challenge.is_waiting:
        raise TooLate(_("This challenge is no longer open."))


def _check_table(terms: Terms, players: Sequence[User | None]) -> None:
    game, named = terms.rules, [player for player in players if player]
    if len(players) not in game.seats:
        raise Invalid(_("%s cannot be played by that many.") % game.name)
    if len(set(named)) < len(named):
        raise Invalid(_("You cannot play against yourself."))
    if suspended := User.objects.filter(pk__in=[p.pk for p in named], is_active=False).first():
        raise Invalid(_("%s cannot play at the moment.") % suspended)
    for player in named:
        if player.is_bot and not game.bot_named(player.username):
            raise Invalid(_("%(bot)s does not play %(game)s.") % {"bot": player, "game": game.name})


def _can_be_rated(player: User, terms: Terms, opponents: Sequence[User | None]) -> bool:
    only_bots = all(each and each.is_bot for each in opponents)
    return not only_bots or rating_of(player, terms.ladder).provisional
