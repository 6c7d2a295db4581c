"""What a match page may ask for, in the same fields by socket or by form."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial

from django.utils.translation import gettext as _

from games.matches import services
from games.matches.models import Match
from okiya_site.common.refusals import Invalid

MAX_MOVE_LENGTH = 200
# A button says which way it sets a switch, so that pressing it twice does no more than once.
# `repeat_orders` and `order`, which switch either way, remain for older pages and programs.
RANKINGS = {"rank": True, "unrank": False, "order": None}
ACTIONS: dict[str, Callable[..., Match]] = {
    "resign": services.resign,
    "claim_win": services.claim_win,
    "repeat_orders": services.repeat_orders,
    "keep_orders": partial(services.repeat_orders, repeats=True),
    "use_orders_once": partial(services.repeat_orders, repeats=False),
    "take_back": services.take_back,
    "abort": services.abort,
    "stop_waiting": services.stop_waiting,
    "offer_draw": services.offer_draw,
    "accept_draw": partial(services.offer_draw, only_accept=True),
    "decline_draw": services.decline_draw,
}


def perform(
    match_id: int, player_id: int | None, fields: Mapping[str, object], lag: timedelta = timedelta()
) -> Match:
    """`fields` holds `action`, `move` or one of `RANKINGS`, and the `version` that was shown."""
    text = str(fields.get("version"))
    version = int(text) if len(text) < 10 and text.isdecimal() else None
    if fields.get("action") == "take_back":
        return services.take_back(match_id=match_id, player_id=player_id, version=version)
    if action := ACTIONS.get(str(fields.get("action"))):
        return action(match_id=match_id, player_id=player_id)
    if name := next((name for name in RANKINGS if name in fields), None):
        return services.rank_order(
            match_id=match_id,
            player_id=player_id,
            move=str(fields[name]),
            ranked=RANKINGS[name],
            version=None if name == "order" else version,
        )
    move = fields.get("move")
    is_text = isinstance(move, str) and len(move) <= MAX_MOVE_LENGTH and move.isprintable()
    if not is_text or version is None:
        raise Invalid(_("That is not a move."))
    return services.play(
        match_id=match_id, player_id=player_id, version=version, move=str(move), lag=lag
    )
