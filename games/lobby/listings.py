"""What the lobby shows to one viewer. Each part is fetched only if a template asks for it."""

from functools import cached_property

from django.db.models import Value

from accounts import social
from accounts.models import User
from games.ladder.models import Rating
from games.ladder.services import Stakes, stakes_at
from games.lobby import pairing, playban
from games.lobby.models import Challenge
from games.lobby.presets import PRESETS, Preset
from games.matches.models import Match

CHALLENGES_SHOWN, PLAYERS_SHOWN, MATCHES_SHOWN = 50, 30, 10


class Lobby:
    def __init__(self, viewer_id: int | None) -> None:
        self._viewer_id = viewer_id

    @cached_property
    def presets(self) -> list[tuple[Preset, int]]:
        """Each with the number of people in its queue."""
        waiting = list(pairing.present().values_list("preset", flat=True))
        return [(preset, waiting.count(slug)) for slug, preset in PRESETS.items()]

    @cached_property
    def playban(self) -> playban.Playban | None:
        return playban.current(self._viewer_id) if self._viewer_id else None

    @cached_property
    def challenges(self) -> list[tuple[Challenge, Rating, Stakes | None]]:
        """The newest open ones, each with its challenger's rating and what is at stake."""
        listed = Challenge.objects.waiting().attended().filter(listed=True).with_places()
        visible = listed.exclude(challenger__in=self._shunned).order_by("-created_at")
        challenges = list(visible[:CHALLENGES_SHOWN])
        players = [self._viewer_id, *(each.challenger_id for each in challenges)]
        ratings = {(r.player_id, r.ladder): r for r in Rating.objects.filter(player__in=players)}
        rows = []
        for each in challenges:
            own, theirs = (
                ratings.get((player_id or 0, each.terms.ladder.slug), Rating())
                for player_id in (self._viewer_id, each.challenger_id)
            )
            can_take = self._viewer_id not in (None, each.challenger_id) and len(each.places) == 2
            stakes = (
                stakes_at([own, theirs], each.terms.ladder) if each.rated and can_take else None
            )
            rows.append((each, theirs, stakes))
        return rows

    @cached_property
    def matches(self) -> list[Match]:
        return list(Match.objects.playing().live().with_seats().order_by("-id")[:MATCHES_SHOWN])

    @cached_property
    def online(self) -> list[User]:
        """Other people, beginning with those whom the viewer follows."""
        followed = social.online().filter(followers__by=self._viewer_id or 0)
        first = list(followed.annotate(followed=Value(True)).order_by("username")[:PLAYERS_SHOWN])
        rest = social.some_online().exclude(pk__in=[*self._unlisted, *(each.pk for each in first)])
        return [*first, *rest.order_by("username")[: PLAYERS_SHOWN - len(first)]]

    @cached_property
    def online_count(self) -> int:
        return social.count_online() - social.online().filter(pk__in=self._unlisted).count()

    @cached_property
    def _shunned(self) -> set[int]:
        return social.shunned_by(self._viewer_id)

    @property
    def _unlisted(self) -> list[int]:
        return [self._viewer_id or 0, *self._shunned]
