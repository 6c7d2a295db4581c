"""What matches store about a player."""

from django.db.models import F

from accounts.models import User
from games.matches.models import ChatLine, ConditionalMoves, Match, Seat, Vacation
from okiya_site.common.personal_data import Json, each, pick, pick_each

TERMS = "game options clock_seconds clock_increment clock_days clock_hours rated"
MATCH = f"id {TERMS} status ending ended_by started_at ended_at annulled_at deadline origin"
SEAT = "number score rank result rating provisional rating_change"
OWN_SEAT = (
    "note mutes_chat time_left lapsed_at orders repeats_orders missed_turns left_by left_as"
    " draw_declined absence plays_both present_until night_zone night_starts"
    " asks_for followed_plans left_in_turn stand_in_spans unrated"
)
MATCHES_AT_A_TIME = 10  # one of IKI holds two whole states


def export(player: User) -> Json:
    vacations = Vacation.objects.filter(player=player)
    seats = Seat.objects.filter(player=player).select_related("match")
    saved = ConditionalMoves.objects.filter(seat__player=player).annotate(match=F("seat__match"))
    return {
        "matches": map(_match, each(seats, by="match_id", batch=MATCHES_AT_A_TIME)),
        "conditional_moves": pick_each(saved, "match lines played missed"),
        "vacations": pick_each(vacations, "started_at ends_at"),
    }


def erase(player: User) -> None:
    """Their seats and moves stay, for their opponents' sake."""
    annotated = Seat.objects.filter(player=player).exclude(note="", mutes_chat=False)
    annotated.update(note="", mutes_chat=False)
    Seat.objects.filter(player=player).exclude(night_zone="").update(night_zone="", night_starts=0)
    ChatLine.objects.filter(author=player).delete()
    ConditionalMoves.objects.filter(seat__player=player).delete()
    Vacation.objects.filter(player=player).delete()


def _match(seat: Seat) -> Json:
    # Prefetching would tie matches and seats into cycles, which the web process seldom collects.
    players = Seat.objects.filter(match=seat.match).values(
        *SEAT.split(), name=F("player__username")
    )
    chat = ChatLine.objects.filter(match=seat.match, author=seat.player_id)
    return {
        **pick(seat.match, MATCH),
        "seat": seat.number,
        **pick(seat, OWN_SEAT),
        "players": list(players),
        "chat": list(pick_each(chat, "text said_at")),
        **_as_seen(seat.match, seat.number),
    }


def _as_seen(match: Match, seat: int) -> Json:
    """Return the set-up, moves and state, without what the game hides from this seat."""
    moves: list[Json] = [*map(dict, match.moves.values("seat", "text", "played_at"))]
    if match.is_playing and not Match.objects.filter(pk=match.pk, version=match.version).exists():
        # A move or an undo has come between the reading of the state and that of the moves.
        return _as_seen(Match.objects.get(pk=match.pk), seat)
    game, state = match.terms.rules, match.load()
    seen = game.seen_by(state, seat)
    if seen != state:  # what is hidden could be read from chance's moves
        moves = [move | {"text": None} if move["seat"] is None else move for move in moves]
    setup = game.seen_by(game.load(match.setup), seat)
    return {"setup": game.dump(setup), "moves": moves, "state": game.dump(seen)}
