"""Challenges, from being made to starting a match."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import social
from accounts.models import User
from accounts.notifications import notices
from games.ladder.services import mixes_programs_and_people
from games.lobby import alerts, eligibility, seating
from games.lobby.broadcasts import challenge_changed
from games.lobby.models import Challenge, Place, Search, Status
from games.matches import outages
from games.matches.errors import by_the_rules
from games.matches.models import Match
from games.matches.terms import Terms
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Invalid, NotYours, TooFast, TooLate

MAX_WAITING = 20
STANDING = Status.WAITING, Status.STARTED  # a match has at most one such rematch
CHALLENGES = Limit("challenges", times=60, seconds=600)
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
    seating.lock(players)
    with by_the_rules():
        terms = replace(terms, options=terms.rules.clean_options(terms.options))
    terms.time_control.check()
    terms = replace(
        terms, rated=terms.rated and eligibility.can_be_rated(challenger, terms, opponents)
    )
    if not all(each and each.is_bot for each in opponents):
        eligibility.check_member(challenger)
    if listed:
        eligibility.check_may_meet_strangers(challenger)
    eligibility.check_players(terms, players)

    # Pressing the button twice makes one challenge.
    for earlier in Challenge.objects.waiting().filter(challenger=challenger).with_places():
        same_players = [place.player for place in earlier.places] == players
        if same_players and (earlier.terms, earlier.listed) == (terms, listed):
            return earlier
    return _create(challenger, terms, players, listed=listed)


def rematch(*, match: Match, player: User, only_accept: bool = False) -> Challenge:
    """Offer a rematch, or accept the one on offer."""
    # Apart, so that a refusal does not bring the offer back.
    seating.withdraw(Challenge.objects.filter(rematch_of=match).deserted())
    return _rematch(match, player, only_accept)


@transaction.atomic
def _rematch(match: Match, player: User, only_accept: bool) -> Challenge:
    if not match.seat_of(player.pk):
        raise NotYours(_("You did not play in this match."))
    if match.is_playing:
        raise Invalid(_("This match is not over yet."))
    players = [seat.player for seat in match.seats]
    seating.lock(players)
    if offer := current_rematch(match):
        return _accept(offer.pk, player) if offer.is_waiting else offer
    if only_accept:
        raise TooLate(_("The offer of a rematch has ended."))
    eligibility.check_players(match.terms, players)
    opponents = [each for each in players if each != player]
    rated = match.rated and eligibility.can_be_rated(player, match.terms, opponents)
    return _create(player, replace(match.terms, rated=rated), players, rematch_of=match)


def current_rematch(match: Match) -> Challenge | None:
    return match.rematches.filter(status__in=STANDING).first()


def accept(*, challenge_id: str, player: User, only_once: bool = False) -> Challenge:
    """Accepting again changes nothing, and with `only_once` is refused."""
    outages.catch_up()  # before any lock, because crediting an outage takes them all
    return _accept(challenge_id, player, only_once)


@transaction.atomic
def _accept(challenge_id: str, player: User, only_once: bool = False) -> Challenge:
    players = [player, *(each.player for each in Place.objects.filter(challenge=challenge_id))]
    seating.lock(players, also=challenge_id)
    challenge = _locked(challenge_id)
    place = challenge.place_of(player.pk)
    if place and place.accepted and (challenge.is_waiting or challenge.match_id):
        if not only_once:
            return challenge
        if challenge.is_waiting and challenge.challenger == player:
            raise NotYours(_("This challenge is for someone else."))
        raise TooLate(_("You have accepted this challenge already."))
    _check_waiting(challenge)
    if challenge.expires_at <= timezone.now():
        raise TooLate(_("This challenge has expired."))
    if not (place := place or challenge.free_place):
        raise NotYours(_("This challenge is for someone else."))
    if challenge.listed:
        eligibility.check_may_meet_strangers(player)
    needs_its_maker = challenge.listed or challenge.rematch_of_id
    if needs_its_maker and not Challenge.objects.attended().filter(pk=challenge_id).exists():
        raise TooLate(_("%s has left the site.") % challenge.challenger)
    place.player, place.accepted = player, True
    seated = [each.player for each in challenge.places]
    eligibility.check_players(challenge.terms, seated)
    if challenge.rated and mixes_programs_and_people(seated):
        raise NotYours(_("People and programs play each other in casual matches only."))
    place.save()
    return _start_if_full(challenge)


@transaction.atomic
def decline(*, challenge_id: str, player: User) -> Challenge:
    """Someone who has already sat down at a larger table only gives up their own place."""
    challenge = _locked(challenge_id)
    if not (place := challenge.place_of(player.pk)):
        raise NotYours(_("This challenge is for someone else."))
    _check_waiting(challenge)
    if place.accepted:
        return seating.stand_up(challenge, [player.pk])
    sentence = gettext_noop("%(name)s declined your challenge")
    if challenge.rematch_of:
        sentence = gettext_noop("%(name)s declined the rematch")
    elif len(challenge.places) > 2:
        sentence = gettext_noop("%(name)s declined, so your table will not be played")
    _tell_seated(challenge, sentence, about=player)
    return seating.close(challenge, Status.DECLINED)


@transaction.atomic
def cancel(*, challenge_id: str, player: User) -> Challenge:
    challenge = _locked(challenge_id)
    if challenge.challenger_id != player.pk:
        raise NotYours(_("Only the challenger can cancel a challenge."))
    _check_waiting(challenge)
    if not challenge.rematch_of:
        _tell_seated(challenge, gettext_noop("%(name)s cancelled your table"), about=player)
    return seating.close(challenge, Status.CANCELLED)


def end_rematch_offers(user: User | None, **kwargs: object) -> None:
    """On logging out."""
    if user:
        seating.withdraw(Challenge.objects.live_rematches().involving(user.pk, accepted=True))


@transaction.atomic
def withdraw_all(*, player: User) -> None:
    """Take a player out of every challenge and queue."""
    seating.lock([player])
    seating.withdraw(Challenge.objects.involving(player.pk))
    seating.end_searches(Search.objects.filter(player=player))


@transaction.atomic
def declare_program(*, player: User) -> None:
    """Only an admin can undo this. Whatever they were waiting for was agreed with a person."""
    if User.objects.filter(pk=player.pk, is_program=False).update(is_program=True):
        withdraw_all(player=player)
    player.is_program = True


@transaction.atomic
def block(*, by: User, player: User) -> None:
    seating.lock([by, player])
    social.block(by=by, player=player)
    seating.withdraw(Challenge.objects.involving(by.pk).involving(player.pk))
    for searcher, told in (by, player), (player, by):
        alerts.withdraw(list(searcher.searches.all()), told=told)


def expire(challenge_id: str, *, served_until: datetime) -> None:
    due = Challenge.objects.filter(pk=challenge_id, expires_at__lte=served_until)
    seating.withdraw(due, Status.EXPIRED)


def credit_outage(length: timedelta, **kwargs: object) -> None:
    in_order = Challenge.objects.waiting().select_for_update().order_by("pk")
    waiting = Challenge.objects.filter(pk__in=list(in_order.values_list("pk", flat=True)))
    waiting.update(expires_at=F("expires_at") + length)
    # If the system's clock was set back, those who have left would stay in a queue for that long.
    now = timezone.now()
    Search.objects.filter(seen_at__gt=now).update(seen_at=now, held_until=None)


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
    if not all(place.accepted for place in places):
        if Challenge.objects.waiting().filter(challenger=challenger).count() >= MAX_WAITING:
            raise Invalid(_("You have %d challenges waiting. Cancel one first.") % MAX_WAITING)
        if not CHALLENGES.allows(challenger.pk):
            raise TooFast(_("You are making challenges too fast. Wait a few minutes."))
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
    for place in places:
        if place.player and not place.accepted:
            notices.tell(
                place.player,
                notices.Kind.CHALLENGED,
                gettext_noop("%(name)s challenges you"),
                path=challenge.get_absolute_url(),
                about=challenger,
                by_mail=not terms.is_live,
            )
    return _start_if_full(challenge)


def _start_if_full(challenge: Challenge) -> Challenge:
    players = [place.player for place in challenge.places if place.player and place.accepted]
    if len(players) < len(challenge.places):
        challenge_changed(challenge)
        return challenge
    seating.start_match(challenge.terms, players, challenge=challenge)
    return challenge


def _tell_seated(challenge: Challenge, sentence: str, *, about: User) -> None:
    """Tell the others who had agreed to play why there will be no match."""
    for place in challenge.places:
        if place.player and place.accepted and place.player != about:
            notices.tell(
                place.player,
                notices.Kind.CALLED_OFF,
                sentence,
                path=(challenge.rematch_of or challenge).get_absolute_url(),
                about=about,
                by_mail=not challenge.terms.is_live,
            )


def _locked(challenge_id: str) -> Challenge:
    return Challenge.objects.select_for_update().get(pk=challenge_id)


def _check_waiting(challenge: Challenge) -> None:
    if challenge.status == Status.STARTED:
        raise TooLate(_("This challenge has already been accepted."))
    if not challenge.is_waiting:
        raise TooLate(_("This challenge is no longer open."))
