"""What a match page may ask for, in the same fields by socket or by form."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils.translation import gettext as _

from games.matches import services
from games.matches.models import Match
from games.matches.refusals import Invalid

MAX_MOVE_LENGTH = 200
ACTIONS = {
    "resign": services.resign,
    "claim_win": services.claim_win,
    "repeat_orders": services.repeat_orders,
    "take_back": services.take_back,
    "abort": services.abort,
    "offer_draw": services.offer_draw,
    "decline_draw": services.decline_draw,
}


def perform(
    match_id: int, player_id: int | None, fields: Mapping[str, object], lag: timedelta = timedelta()
) -> Match:
    """`fields` holds `action`, or `order`, or `move` and `version`."""
    if action := ACTIONS.get(str(fields.get("action"))):
        return action(match_id=match_id, player_id=player_id)
    if "order" in fields:
        return services.rank_order(
            match_id=match_id, player_id=player_id, move=str(fields["order"])
        )
    move, version = fields.get("move"), str(fields.get("version"))
    if (
        not isinstance(move, str)
        or not (len(move) <= MAX_MOVE_LENGTH and move.isprintable())
        or not (len(version) < 10 and version.isdecimal())
    ):
        raise Invalid(_("That is not a move."))
    return services.play(
        match_id=match_id, player_id=player_id, version=int(version), move=move, lag=lag
    )
