"""Challenges, from being made to starting a match."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import social
from accounts.models import User
from games.ladder.services import mixes_programs_and_people
from games.lobby import alerts, eligibility, notifications, seating
from games.lobby.broadcasts import challenge_changed
from games.lobby.models import Challenge, Place, Search, Status
from games.matches import outages
from games.matches.errors import by_the_rules
from games.matches.models import Match
from games.matches.terms import Terms
from games.rules.game import Game
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import Invalid, NotYours, TooFast, TooLate

MAX_WAITING = 20
STANDING = Status.WAITING, Status.STARTED  # a match has at most one such rematch
CHALLENGES = Limit("challenges", times=60, seconds=600)
JOININGS = Limit("table-joinings", times=30, seconds=3600)  # each one sends the maker a notice
LIVE_LIFETIME = timedelta(minutes=20)
LIVE_LINK_LIFETIME = timedelta(hours=2)  # time to reach a friend, and for them to sign up
CORRESPONDENCE_LIFETIME = timedelta(days=7)
# The least that a table's maker has to start it, after someone joins.
LIVE_TIME_TO_START, CORRESPONDENCE_TIME_TO_START = timedelta(minutes=10), timedelta(days=2)


@transaction.atomic
def challenge(
    *,
    challenger: User,
    terms: Terms,
    opponents: Sequence[User | None],
    listed: bool = False,
    closes_on_decline: bool = True,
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
    return _create(challenger, terms, players, listed=listed, closes_on_decline=closes_on_decline)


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
    terms = replace(match.terms, rated=rated)
    return _create(player, terms, players, rematch_of=match, closes_on_decline=False)


def current_rematch(match: Match) -> Challenge | None:
    return match.rematches.filter(status__in=STANDING).first()


def accept(*, challenge_id: str, player: User, only_once: bool = False) -> Challenge:
    """Accepting again changes nothing, and with `only_once` is refused."""
    outages.catch_up()  # before any lock, because crediting an outage takes them all
    return _accept(challenge_id, player, only_once)


@transaction.atomic
def _accept(challenge_id: str, player: User, only_once: bool = False) -> Challenge:
    challenge = _locked_with_players(challenge_id, player)
    place = challenge.place_of(player.pk)
    if place and place.accepted and (challenge.is_waiting or challenge.match_id):
        if not only_once:
            return challenge
        if challenge.is_waiting and challenge.challenger == player:
            raise NotYours(_("This challenge is for someone else."))
        raise TooLate(_("You have accepted this challenge already."))
    _check_open(challenge)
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
    if challenge.empty_seats:
        _wait_for_more(challenge, player)
    return _start_if_full(challenge)


def _wait_for_more(challenge: Challenge, newcomer: User) -> None:
    if not JOININGS.allows(newcomer.pk):
        raise TooFast(_("You have joined many tables in the last hour. Try again later."))
    is_live = challenge.terms.is_live
    time_to_start = LIVE_TIME_TO_START if is_live else CORRESPONDENCE_TIME_TO_START
    challenge.expires_at = max(challenge.expires_at, timezone.now() + time_to_start)
    challenge.save(update_fields=["expires_at"])
    if is_live:
        social.mark_present(newcomer.pk)
    notifications.joined(challenge, newcomer)


def start(
    *, challenge_id: str, player: User, bot: str | None = None, expected: int = 0
) -> Challenge:
    """Begin with those who are seated, and with that `bot` in each empty seat if one is named.

    `expected` is how many the maker saw seated. If fewer are now, they must look again.
    """
    outages.catch_up()  # before any lock, because crediting an outage takes them all
    return _start_early(challenge_id, player, bot, expected)


@transaction.atomic
def _start_early(challenge_id: str, player: User, bot_name: str | None, expected: int) -> Challenge:
    challenge = _locked_with_players(challenge_id, player)
    game = challenge.terms.rules
    if challenge.challenger_id != player.pk:
        raise NotYours(_("Only the player who made this table can start it."))
    if challenge.match_id:
        raise TooLate(_("This match has already started."))
    _check_open(challenge)
    if len(game.seats) == 1:
        raise Invalid(_("A match of %s starts when its challenge is accepted.") % game.name)
    if len(challenge.seated) < expected:
        raise TooLate(_("Someone has just left the table, so the match has not started."))
    bot = None if bot_name is None else _bot_named(bot_name, game)
    if not (bot or challenge.has_enough_players):
        sentence = _("%(game)s needs at least %(fewest)d players. Wait for more, or add bots.")
        raise Invalid(sentence % {"game": game.name, "fewest": game.seats[0]})

    empty = [place for place in challenge.places if not place.accepted]
    for place in empty:
        if place.player:
            notifications.started_without(challenge, place.player)
        if bot:
            place.player, place.accepted = bot, True
            place.save()
        else:
            place.delete()
    challenge.places = [place for place in challenge.places if place.accepted]
    eligibility.check_players(challenge.terms, challenge.seated)
    opponents = [each for each in challenge.seated if each != player]
    if challenge.rated and not eligibility.can_be_rated(player, challenge.terms, opponents):
        challenge.rated = False
        challenge.save(update_fields=["rated"])
    return _begin(challenge, added=empty)


def _bot_named(name: str, game: Game[Any]) -> User:
    bot = User.objects.named(name).filter(is_bot=True).first()
    if not (bot and game.bot_named(bot.username)):
        names = ", ".join(each.name for each in game.bots)
        raise Invalid(_("The bot must be one of: %s.") % names)
    return bot


@transaction.atomic
def decline(*, challenge_id: str, player: User) -> Challenge:
    """At a larger table this may only free the player's own place."""
    challenge = _locked(challenge_id)
    if not (place := challenge.place_of(player.pk)):
        raise NotYours(_("This challenge is for someone else."))
    _check_waiting(challenge)
    if place.accepted:
        return seating.stand_up(challenge, [player.pk])
    seating.stand_up(challenge, [player.pk], otherwise=Status.DECLINED)
    notifications.declined(challenge, player)
    return challenge


@transaction.atomic
def cancel(*, challenge_id: str, player: User) -> Challenge:
    challenge = _locked(challenge_id)
    if challenge.challenger_id != player.pk:
        raise NotYours(_("Only the challenger can cancel a challenge."))
    _check_waiting(challenge)
    notifications.cancelled(challenge)
    return seating.close(challenge, Status.CANCELLED)


def end_rematch_offers(user: User | None, **kwargs: object) -> None:
    """On logging out."""
    if user:
        offers = Challenge.objects.live_rematches().involving(user.pk, accepted=True)
        seating.take_out(offers, [user.pk])


@transaction.atomic
def withdraw_all(*, player: User) -> None:
    """Take a player out of every challenge and queue."""
    seating.lock([player])
    seating.take_out(Challenge.objects.involving(player.pk), [player.pk])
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
    shared = Challenge.objects.involving(by.pk).involving(player.pk)
    seating.take_out(shared.filter(challenger=by), [player.pk])
    seating.take_out(shared, [by.pk])  # at anyone else's table, it is the blocker who goes
    for searcher, told in (by, player), (player, by):
        alerts.withdraw(list(searcher.searches.all()), told=told)


def expire(challenge_id: str, *, served_until: datetime) -> None:
    due = Challenge.objects.filter(pk=challenge_id, expires_at__lte=served_until)
    seating.withdraw(due, Status.EXPIRED)


@transaction.atomic
def free_if_deserted(place_id: int) -> None:
    if challenge := Challenge.objects.select_for_update(of=["self"]).filter(place=place_id).first():
        place = Place.objects.deserted().filter(pk=place_id).first()
        if place and place.player:
            seating.stand_up(challenge, [place.player.pk])
            notifications.lost_seat(challenge, place.player)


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
    closes_on_decline: bool,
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
        closes_on_decline=closes_on_decline,
        rematch_of=rematch_of,
        expires_at=timezone.now() + lifetime,
    )
    for place in places:
        place.challenge = challenge
    challenge.places = Place.objects.bulk_create(places)
    for place in places:
        if place.player and not place.accepted:
            notifications.invited(challenge, place.player)
    return _start_if_full(challenge)


def _start_if_full(challenge: Challenge) -> Challenge:
    if challenge.empty_seats:
        challenge_changed(challenge)
        return challenge
    return _begin(challenge)


def _begin(challenge: Challenge, added: Sequence[Place] = ()) -> Challenge:
    """People who sat down to play each other are not rated against bots that were `added` later.

    Nor are they in a rematch, which has the same terms.
    """
    late = {place.number for place in added}
    if challenge.rematch_of:
        late |= {s.number for s in challenge.rematch_of.seats if s.unrated and s.player.is_bot}
    unrated = [seat for seat, place in enumerate(challenge.places) if place.number in late]
    if len(challenge.people) == 1:
        unrated = []  # it is an ordinary match against bots, of the maker's own choosing
    seating.start_match(
        challenge.terms, challenge.seated, challenge=challenge, unrated_seats=unrated
    )
    return challenge


def _locked(challenge_id: str) -> Challenge:
    return Challenge.objects.select_for_update().get(pk=challenge_id)


def _locked_with_players(challenge_id: str, player: User) -> Challenge:
    """For whatever may start its match."""
    places = Place.objects.filter(challenge=challenge_id).select_related("player")
    seating.lock([player, *(place.player for place in places)], also=challenge_id)
    return _locked(challenge_id)


def _check_open(challenge: Challenge) -> None:
    _check_waiting(challenge)
    if challenge.expires_at <= timezone.now():
        raise TooLate(_("This challenge has expired."))


def _check_waiting(challenge: Challenge) -> None:
    if challenge.status == Status.STARTED:
        raise TooLate(_("This challenge has already been accepted."))
    if not challenge.is_waiting:
        raise TooLate(_("This challenge is no longer open."))
