"""Everything stored about a player, as plain data.

Each column is named here, so that a secret added to a model later stays out.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Club, Invitation, Presence, User
from games.ladder.models import RatingChange
from games.lobby.models import Challenge, Place
from games.matches.models import Match, Move, Seat
from games.study.puzzles import personal as puzzles
from games.study.quiz import personal as quiz
from games.study.review import personal as review

Json = dict[str, Any]

ACCOUNT = (
    "username email date_joined last_login is_staff is_superuser is_program mailed_at "
    "muted_until mute_reason suspended_until suspension_reason"
)
PREFERENCES = "theme sound hints confirm_moves time_zone mailing digest_hour"
TERMS = "game options clock_seconds clock_increment clock_days rated"
MATCH = f"id {TERMS} status ending ended_by started_at ended_at annulled_at deadline"
SEAT = "number score rank result rating provisional rating_change"
OWN_SEAT = (
    "note mutes_chat time_left lapsed_at orders repeats_orders missed_turns left_by left_as"
    " draw_declined absence plays_both present_until"
)
# Those whose reason is written for the player. The rest of the log is the moderators' own.
SANCTIONS = ["warn", "mute", "suspend", "rename"]


def everything(player: User) -> Json:
    """The same number of queries, however much they have played."""
    seen_at = Presence.objects.filter(player=player).values_list("seen_at", flat=True).first()
    return {
        "site": Club.get().name,
        "exported_at": timezone.now(),
        "account": _pick(player, ACCOUNT)
        | {
            "last_seen": seen_at,
            "invited": Invitation.objects.filter(used_by=player).exists(),
            "groups": list(player.groups.values_list("name", flat=True)),
        },
        "preferences": _pick(player, PREFERENCES),
        "addresses": _rows(EmailAddress.objects.filter(user=player), "email verified primary"),
        "second_factors": _rows(
            Authenticator.objects.filter(user=player), "type created_at last_used_at"
        ),
        "devices": _rows(UserSession.objects.filter(user=player), "created_at ip user_agent"),
        "tokens": _rows(player.tokens, "label created_at used_at"),
        "ratings": _ratings(player),
        "matches": _matches(player),
        "challenges": _challenges(player),
        "searches": _rows(player.searches, "preset points created_at match"),
        "follows": list(player.follows.values_list("player__username", flat=True)),
        "blocks": list(player.blocks.values_list("player__username", flat=True)),
        "vacations": _rows(player.vacations, "started_at ends_at"),
        "reviews": review.export(player),
        "puzzles": puzzles.export(player),
        "quiz": quiz.export(player),
        "reports": list(
            player.reports_made.order_by("pk").values(
                "match", "reason", "text", "created_at", "closed_at", about=F("player__username")
            )
        ),
        "sanctions": _rows(
            player.moderation_log.filter(kind__in=SANCTIONS), "kind reason until created_at"
        ),
        "notices": [
            {"text": str(notice), **_pick(notice, "kind path deadline created_at seen")}
            for notice in player.notices.with_names().order_by("pk")
        ],
    }


def _ratings(player: User) -> list[Json]:
    changes = _by(
        "rating",
        _rows(
            RatingChange.objects.filter(rating__player=player),
            "rating match before change annuls created_at",
        ),
    )
    columns = "ladder points matches matches_against_people provisional played_at"
    return [
        _pick(rating, columns) | {"changes": changes[rating.pk]}
        for rating in player.ratings.order_by("pk")
    ]


def _matches(player: User) -> list[Json]:
    # Matches first: moves read later may run ahead of a state, but are never missing from it.
    own = list(player.seats.select_related("match").order_by("match"))
    played = {"match__in": player.seats.values("match")}
    seats = _by(
        "match",
        Seat.objects.filter(**played).values("match", *SEAT.split(), name=F("player__username")),
    )
    moves = _by("match", Move.objects.filter(**played).values("match", "seat", "text", "played_at"))
    chat = _by("match", _rows(player.chat_lines, "match text said_at"))
    return [
        _pick(seat.match, MATCH)
        | {"seat": seat.number, **_pick(seat, OWN_SEAT)}
        | {"players": seats[seat.match_id], "chat": chat[seat.match_id]}
        | _as_seen(seat.match, seat.number, moves[seat.match_id][: seat.match.steps])
        for seat in own
    ]


def _as_seen(match: Match, seat: int, moves: list[Json]) -> Json:
    game, state = match.terms.rules, match.load()
    seen = game.seen_by(state, seat)
    if seen != state:  # what is hidden could be read from chance's moves
        moves = [move | {"text": None} if move["seat"] is None else move for move in moves]
    setup = game.seen_by(game.load(match.setup), seat)
    return {"setup": game.dump(setup), "moves": moves, "state": game.dump(seen)}


def _challenges(player: User) -> list[Json]:
    invited = Place.objects.filter(player=player).values("challenge")
    theirs = Challenge.objects.filter(Q(challenger=player) | Q(pk__in=invited))
    columns = f"{TERMS} listed status match_id rematch_of_id created_at expires_at"
    # Not its code, with which anyone could accept it.
    return [
        _pick(challenge, columns)
        | {
            "challenger": challenge.challenger.username,
            "places": [{"name": str(p) or None, "accepted": p.accepted} for p in challenge.places],
        }
        for challenge in theirs.with_places().order_by("created_at")
    ]


def _pick(row: object, columns: str) -> Json:
    return {column: getattr(row, column) for column in columns.split()}


def _rows(rows: Any, columns: str) -> list[Json]:
    return list(rows.order_by("pk").values(*columns.split()))


def _by(column: str, rows: Iterable[Any]) -> dict[int, list[Json]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.pop(column)].append(row)
    return groups
