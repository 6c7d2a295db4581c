"""What the lobby lists, and which of it each viewer sees."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Count, DateTimeField, OuterRef, Q, QuerySet, Subquery
from django.utils.text import get_text_list
from django.utils.translation import gettext

from accounts import social
from accounts.models import User
from games.ladder.ladders import Ladder
from games.ladder.models import Rating
from games.ladder.services import Stakes, stakes_at
from games.lobby import playban
from games.lobby.models import Challenge, Place, Search
from games.lobby.playban import Playban
from games.matches.models import Match
from games.matches.terms import Length, Terms
from okiya_site.common.statements import Slot, Statement, columns, instance

CHALLENGES_SHOWN, PLAYERS_SHOWN, MATCHES_SHOWN = 50, 30, 10
CHALLENGES_READ = 2 * CHALLENGES_SHOWN  # so that a viewer's blocks leave them a full list

Viewer = int | None  # a player's id, or None for a visitor


class Person(NamedTuple):
    pk: int
    username: str
    is_program: bool


class Strength(NamedTuple):
    points: int
    provisional: bool


class OpenChallenge(NamedTuple):
    pk: str
    challenger: Person
    rating: Strength
    terms: Terms
    seats: int
    bots: int
    joined: tuple[Person, ...]  # the people besides its challenger

    @property
    def seats_taken(self) -> int:
        return 1 + self.bots + len(self.joined)

    @property
    def joined_names(self) -> str:
        return str(get_text_list([person.username for person in self.joined], gettext("and")))

    @property
    def length(self) -> Length | None:
        return self.terms.length(self.seats, self.seats - self.bots)


class LiveMatch(NamedTuple):
    pk: int
    names: tuple[str, ...]
    terms: Terms


UNRATED = Strength(Rating().points, provisional=True)

_SINCE = Slot("since", DateTimeField())


def _listed() -> QuerySet[Challenge, Any]:
    """The newest open challenges, each after its challenger and its counts of seats."""
    listed = Challenge.objects.waiting().attended(_SINCE).filter(listed=True)
    places = Place.objects.filter(challenge=OuterRef("pk")).values("challenge")
    return listed.order_by("-created_at").values_list(
        *(f"challenger__{name}" for name in Person._fields),
        Subquery(places.annotate(seats=Count("pk")).values("seats")),
        Subquery(places.annotate(bots=Count("pk", filter=Q(player__is_bot=True))).values("bots")),
        *columns(Challenge),
    )[:CHALLENGES_READ]


# The ORM would take far longer to build these two than the database takes to run them.
_LISTED = Statement(_listed)
_SOME_ONLINE = Statement(
    lambda: social.some_online(_SINCE).order_by("username").values_list(*Person._fields)
)


class Lobby:
    """The lobby at one moment, for any number of viewers.

    Each fact is read when it is first needed, in one query for all the viewers, so ask only about
    the viewers who were named at the start. Rows are immutable, and are the keys of their markup.
    """

    def __init__(self, viewers: Iterable[Viewer]) -> None:
        self._player_ids = {viewer for viewer in viewers if viewer}

    def member(self, viewer: Viewer) -> Person | None:
        """Return the viewer, unless they are a visitor or a guest."""
        return self._members.get(viewer)

    def playban(self, viewer: Viewer) -> Playban | None:
        return self._playbans.get(viewer) if viewer else None

    def gets_alerts(self, viewer: Viewer) -> bool:
        return viewer in self._alerted

    def waiting(self, viewer: Viewer) -> Counter[str]:
        """Count the other people in each preset's queue, without those that a block rules out."""
        if not self._searches:
            return Counter()
        left_out = {viewer, *self._shunned.get(viewer or 0, ())}
        return self._waiting - Counter(slug for each in left_out for slug in self.sought_by(each))

    def sought_by(self, viewer: Viewer) -> list[str]:
        """Return the presets in whose queues the viewer is."""
        return self._searches.get(viewer, [])

    def challenges(self, viewer: Viewer) -> list[OpenChallenge]:
        """Return the newest open challenges, without those that a block rules out."""
        visible = (
            each
            for each in self._challenges
            if all(self._may_see(viewer, person) for person in (each.challenger, *each.joined))
        )
        return list(islice(visible, CHALLENGES_SHOWN))

    def stakes(self, viewer: Viewer, challenge: OpenChallenge) -> Stakes | None:
        """Return what the viewer would gain or lose, if that is known and they could accept."""
        if not challenge.terms.rated or challenge.seats > 2:
            return None
        member, challenger = self.member(viewer), challenge.challenger
        if not member or member.pk == challenger.pk or member.is_program != challenger.is_program:
            return None
        ladder = challenge.terms.ladder
        return _stakes(self._rating(member.pk, ladder), challenge.rating, ladder)

    @cached_property
    def matches(self) -> list[LiveMatch]:
        newest = Match.objects.playing().live().defer("setup", "state").order_by("-id")
        return [
            LiveMatch(match.pk, tuple(map(str, match.seats)), match.terms)
            for match in newest.with_seats()[:MATCHES_SHOWN]
        ]

    def online(self, viewer: Viewer) -> list[tuple[Person, bool]]:
        """Return other people, each with whether the viewer follows them. Those come first."""
        followed = self._followed_online.get(viewer, [])[:PLAYERS_SHOWN]
        others = (
            each
            for each in self._some_online
            if each.pk != viewer and self._may_see(viewer, each) and each not in followed
        )
        rest = islice(others, PLAYERS_SHOWN - len(followed))
        return [(each, True) for each in followed] + [(each, False) for each in rest]

    def online_count(self, viewer: Viewer) -> int:
        """Count everyone whom `online` would return if it had no limit."""
        unlisted = {viewer, *self._shunned.get(viewer or 0, ())}
        return self._online_count - len(unlisted & self._unlisted_online)

    def _may_see(self, viewer: Viewer, person: Person) -> bool:
        return person.pk not in self._shunned.get(viewer or 0, ())

    def _rating(self, player_id: int, ladder: Ladder) -> Strength:
        return self._ratings.get((player_id, ladder.slug), UNRATED)

    @cached_property
    def _member_rows(self) -> list[tuple[Any, ...]]:
        members = User.objects.members().filter(pk__in=self._player_ids)
        return list(members.values_list("search_alerts", *Person._fields))

    @cached_property
    def _members(self) -> dict[Viewer, Person]:
        return {person[0]: Person(*person) for _, *person in self._member_rows}

    @cached_property
    def _alerted(self) -> set[int]:
        return {pk for search_alerts, pk, *_ in self._member_rows if search_alerts}

    @cached_property
    def _searches(self) -> dict[Viewer, list[str]]:
        presets: dict[Viewer, list[str]] = defaultdict(list)
        for player_id, preset in Search.objects.present().values_list("player", "preset"):
            presets[player_id].append(preset)
        return presets

    @cached_property
    def _waiting(self) -> Counter[str]:
        return Counter(preset for presets in self._searches.values() for preset in presets)

    @cached_property
    def _playbans(self) -> dict[int, Playban]:
        return playban.current_of_each(self._player_ids)

    @cached_property
    def _shunned(self) -> dict[int, set[int]]:
        return social.shunned_by_each(self._player_ids)

    @cached_property
    def _listed(self) -> list[tuple[Challenge, Person, int, int]]:
        rows = _LISTED.rows(since=social.online_since())
        return [
            (instance(Challenge, row), Person(pk, name, is_program), seats, bots)
            for pk, name, is_program, seats, bots, *row in rows
        ]

    @cached_property
    def _challenges(self) -> list[OpenChallenge]:
        return [
            OpenChallenge(
                each.pk,
                by,
                self._rating(by.pk, each.terms.ladder),
                each.terms,
                seats,
                bots,
                tuple(self._joined[each.pk]),
            )
            for each, by, seats, bots in self._listed
        ]

    @cached_property
    def _joined(self) -> dict[str, list[Person]]:
        """Without a table of three or more in the lobby, this takes no query."""
        tables = [each.pk for each, _by, seats, _bots in self._listed if seats > 2]
        places = Place.objects.filter(challenge__in=tables, number__gt=0, player__is_bot=False)
        joined = defaultdict(list)
        for code, *person in places.values_list(
            "challenge", *(f"player__{name}" for name in Person._fields)
        ):
            joined[code].append(Person(*person))
        return joined

    @cached_property
    def _ratings(self) -> dict[tuple[int, str], Strength]:
        players = self._player_ids | {challenger.pk for _, challenger, *_ in self._listed}
        ratings = Rating.objects.filter(player__in=players)
        rows = ratings.values_list("player", "ladder", *Strength._fields)
        return {(player, ladder): Strength(*rating) for player, ladder, *rating in rows}

    @cached_property
    def _some_online(self) -> list[Person]:
        return [Person(*row) for row in _SOME_ONLINE.rows(since=social.online_since())]

    @cached_property
    def _followed_online(self) -> dict[Viewer, list[Person]]:
        people = social.online().filter(followers__by__in=self._player_ids).order_by("username")
        followed = defaultdict(list)
        for follower, *person in people.values_list("followers__by", *Person._fields):
            followed[follower].append(Person(*person))
        return followed

    @cached_property
    def _online_count(self) -> int:
        return social.count_online()

    @cached_property
    def _unlisted_online(self) -> set[int]:
        unlisted = self._player_ids.union(*self._shunned.values())
        return set(social.online().filter(pk__in=unlisted).values_list("pk", flat=True))


@lru_cache(maxsize=10_000)
def _stakes(own: Strength, theirs: Strength, ladder: Ladder) -> Stakes | None:
    return stakes_at([Rating(**each._asdict()) for each in (own, theirs)], ladder)
