"""Cancelling a competition, removing an entrant, and correcting a result."""

from django.db import transaction
from django.utils.text import format_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.competitions import services
from games.competitions.models import Competition, Entrant, Pairing
from games.moderation import powers
from games.moderation.services import log


@transaction.atomic
def cancel(*, by: User, competition: Competition, reason: str) -> None:
    powers.require(powers.over_competition(by, competition))
    services.call_off(competition_id=competition.pk)
    log.record(log.Kind.CANCEL_COMPETITION, by=by, reason=reason, detail=_named(competition))


@transaction.atomic
def remove(*, by: User, entrant: Entrant, reason: str) -> None:
    powers.require(powers.over_entrant(by, entrant))
    competition, player = entrant.competition, entrant.player
    services.remove(competition_id=competition.pk, player_id=player.pk, reason=reason)
    log.record(
        log.Kind.REMOVE_ENTRANT, by=by, reason=reason, player=player, detail=_named(competition)
    )


@transaction.atomic
def correct(*, by: User, pairing: Pairing, reason: str, places: list[int]) -> None:
    powers.require(powers.over_result(by, pairing))
    competition = pairing.competition
    after = services.correct(competition_id=competition.pk, pairing_id=pairing.pk, places=places)
    detail = format_lazy("{} · {} → {}", _named(competition), pairing.ranks, after.ranks)
    log.record(log.Kind.CORRECT_RESULT, by=by, reason=reason, match=pairing.match, detail=detail)


def _named(competition: Competition) -> StrOrPromise:
    return format_lazy("#{} {}", competition.pk, competition)  # a season's name is translated
