"""Starting a match, and closing the challenges and searches that it ends.

Players are locked first, then challenges, each in order of id. So two acceptances that would
withdraw each other take turns.
"""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction

from accounts.models import User
from accounts.notifications import nudges
from games.lobby import alerts, broadcasts, notifications
from games.lobby.models import Challenge, ChallengeQuerySet, Place, Search, SearchQuerySet, Status
from games.matches import services as matches
from games.matches.models import LIVE, Match
from games.matches.terms import Terms


def lock(players: Iterable[User | None], also: str = "") -> None:
    """Lock these players, their waiting challenges, and `also` that challenge."""
    people = {player.pk for player in players if player and not player.is_bot}
    list(User.objects.filter(pk__in=people).order_by("pk").select_for_update(no_key=True))
    challenges = Challenge.objects.waiting().involving(*people) | Challenge.objects.filter(pk=also)
    list(challenges.order_by("pk").select_for_update().values_list("pk"))


@transaction.atomic
def start_match(
    terms: Terms,
    players: Sequence[User],
    *,
    challenge: Challenge | None = None,
    searches: SearchQuerySet | None = None,
    opening: matches.Opening | None = None,
    origin: matches.Origin | None = None,
    unrated_seats: Collection[int] = (),
) -> Match:
    """Begin a match. Challenges, rematches, pairing, competitions and practice all come here.

    The caller has decided that these players may meet, and names the `challenge` or `searches` that
    the match fulfils, if any. They may have agreed to it a while ago, so live clocks wait for them.
    """
    lock(players)
    rematch_of = challenge.rematch_of if challenge else None
    if rematch_of and len(rematch_of.seats) != len(players):  # it starts without some of them
        rematch_of = None
    match = matches.start(
        terms=terms,
        players=players,
        rematch_of=rematch_of,
        opening=opening,
        origin=origin,
        await_players=True,
        unrated_seats=unrated_seats,
    )
    if challenge:
        challenge.match = match
        close(challenge, Status.STARTED)
    if searches is not None:
        alerts.withdraw(list(searches))
        searches.update(match=match, alert_at=None)
        _set_bots_aside(match)
    _stop_looking(match)
    return match


def _set_bots_aside(match: Match) -> None:
    """Its players may have been passing the time against bots, which must cost them nothing."""
    if not match.awaits_players:
        return
    for seat in match.people:
        casual = Match.objects.being_played_by(seat.player_id).live().filter(rated=False)
        for other in casual.with_seats().order_by("pk"):
            if len(other.people) == 1:
                matches.set_aside(other.pk)


def _stop_looking(match: Match) -> None:
    """If the match is live, end its players' other live searches and challenges."""
    if not match.terms.is_live:
        return
    people = [seat.player_id for seat in match.people]
    others = Challenge.objects.filter(LIVE).involving(*people, accepted=True)
    if len(people) == 1:
        # Playing a bot is a natural way to wait in a queue, or for a friend who was sent a link.
        free_places = Place.objects.filter(player=None).values("challenge")
        others = others.exclude(listed=False, pk__in=free_places)
    else:
        end_searches(Search.objects.filter(player__in=people, live=True))
    take_out(others, people)
    broadcasts.lobby_changed("presets", "matches")


@transaction.atomic(savepoint=False)
def end_searches(searches: SearchQuerySet) -> bool:
    """Take these out of their queues, and off every page. False if none was still waiting."""
    if not (ended := list(searches.waiting().select_for_update(of=["self"]).order_by("pk"))):
        return False
    Search.objects.filter(pk__in=[search.pk for search in ended]).delete()
    alerts.withdraw(ended)
    for player_id in {search.player_id for search in ended}:
        nudges.nudge(player_id)
    broadcasts.lobby_changed("presets")
    return True


@transaction.atomic
def take_out(challenges: ChallengeQuerySet, player_ids: Collection[int]) -> None:
    for each in challenges.waiting().select_for_update().order_by("pk"):
        stand_up(each, player_ids)


def stand_up(
    challenge: Challenge, player_ids: Collection[int], otherwise: Status = Status.CANCELLED
) -> Challenge:
    """Free these players' places, or close the challenge if it cannot go on without them."""
    if challenge.challenger_id in player_ids:
        notifications.cancelled(challenge)
        return close(challenge, otherwise)
    broadcasts.challenge_changed(challenge)
    for place in challenge.places:
        if place.player and place.player_id in player_ids:
            if not challenge.goes_on_without(place):
                return close(challenge, otherwise)
            notifications.left(challenge, place.player)
            place.player, place.accepted = None, False
            place.save()
    return challenge


@transaction.atomic
def withdraw(challenges: ChallengeQuerySet, status: Status = Status.CANCELLED) -> None:
    for each in challenges.waiting().select_for_update().order_by("pk"):
        close(each, status)
        if status == Status.EXPIRED:
            notifications.expired(each)


def close(challenge: Challenge, status: Status) -> Challenge:
    challenge.status = status
    challenge.save(update_fields=["status", "match"])
    notifications.closed(challenge)
    broadcasts.challenge_changed(challenge)
    return challenge
