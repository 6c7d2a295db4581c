"""Starting a match, and closing the challenges and searches that it ends.

Players are locked first, then challenges, each in order of id. So two acceptances that would
withdraw each other take turns.
"""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.notifications import notices
from games.lobby import broadcasts
from games.lobby.models import Challenge, ChallengeQuerySet, Place, Search, Status
from games.matches import services as matches
from games.matches.models import Match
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
    searches: QuerySet[Search] | None = None,
    opening: matches.Opening | None = None,
    origin: matches.Origin | None = None,
) -> Match:
    """Begin a match. Challenges, rematches, pairing, competitions and practice all come here.

    The caller has decided that these players may meet, and names the `challenge` or `searches` that
    the match fulfils, if any. They may have agreed to it a while ago, so live clocks wait for them.
    """
    lock(players)
    match = matches.start(
        terms=terms,
        players=players,
        rematch_of=challenge.rematch_of if challenge else None,
        opening=opening,
        origin=origin,
        await_players=True,
    )
    if challenge:
        challenge.match = match
        close(challenge, Status.STARTED)
    if searches is not None:
        searches.update(match=match)
    _stop_looking(match)
    return match


def _stop_looking(match: Match) -> None:
    """If the match is live, end its players' other live searches and challenges."""
    if not match.terms.is_live:
        return
    people = [seat.player_id for seat in match.people]
    Search.objects.waiting().filter(player__in=people, live=True).delete()
    others = Challenge.objects.filter(clock_days=0).involving(*people, accepted=True)
    if len(people) == 1:
        # Playing a bot is a natural way to wait for a friend who has been sent a link.
        free_places = Place.objects.filter(player=None).values("challenge")
        others = others.exclude(listed=False, pk__in=free_places)
    for each in others.waiting().select_for_update().order_by("pk"):
        stand_up(each, people)
    broadcasts.lobby_changed("presets", "matches")


def stand_up(challenge: Challenge, player_ids: Collection[int]) -> Challenge:
    """Free these players' places. A table cannot go on without its host, nor a rematch."""
    if challenge.challenger_id in player_ids or challenge.rematch_of_id:
        return close(challenge, Status.CANCELLED)
    broadcasts.challenge_changed(challenge)
    for place in challenge.places:
        if place.player_id in player_ids:
            place.player, place.accepted = None, False
            place.save()
    return challenge


@transaction.atomic
def withdraw(challenges: ChallengeQuerySet, status: Status = Status.CANCELLED) -> None:
    for each in challenges.waiting().select_for_update().order_by("pk"):
        close(each, status)


def close(challenge: Challenge, status: Status) -> Challenge:
    challenge.status = status
    challenge.save(update_fields=["status", "match"])
    notices.withdraw(challenge.get_absolute_url(), notices.Kind.CHALLENGED)
    broadcasts.challenge_changed(challenge)
    return challenge
