"""Every change to a match. Views, sockets, tasks and the admin all call these.

Each change has the same three steps: lock the match, change it in memory, and call `after_change`,
which stores it and sets off whatever follows. Start reading at `play`, in moves.py.
"""

from games.matches.origins import Origin
from games.matches.services.locking import after_change, flag, group, locked, own_seat
from games.matches.services.moves import check_may_be_helped, play, play_for_bot, take_back
from games.matches.services.orders import rank_order, repeat_orders, set_plan
from games.matches.services.results import (
    abort,
    annul,
    back_out,
    claim_win,
    decline_draw,
    offer_draw,
    resign,
    stop_waiting,
    why_no_draw_offer,
)
from games.matches.services.starting import Opening, start
from games.matches.services.waiting import review_arrivals, set_aside

__all__ = [
    "Opening",
    "Origin",
    "abort",
    "after_change",
    "annul",
    "back_out",
    "check_may_be_helped",
    "claim_win",
    "decline_draw",
    "flag",
    "group",
    "locked",
    "offer_draw",
    "own_seat",
    "play",
    "play_for_bot",
    "rank_order",
    "repeat_orders",
    "resign",
    "review_arrivals",
    "set_aside",
    "set_plan",
    "start",
    "stop_waiting",
    "take_back",
    "why_no_draw_offer",
]
