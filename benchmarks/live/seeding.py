"""Members and matches, written straight to the benchmark's database between measurements."""

from itertools import count, cycle, islice
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.models import User
from benchmarks.live.site import Seated
from games.matches import services
from games.matches.terms import Terms, TimeControl
from games.rules.game import GAMES
from games.study.review.models import Review

OKIYA, IKI = GAMES["okiya"], GAMES["iki"]
TIME_CONTROL = TimeControl(1800, 5)
MONTHS = 12
_numbers = count(1)


@transaction.atomic
def members(how_many: int) -> list[str]:
    return [_log_in(_member()) for _ in range(how_many)]


@transaction.atomic
def okiya(how_many: int, format: str) -> list[Seated]:
    return [_start(_okiya_terms(format), [_member(), _member()]) for _ in range(how_many)]


def okiya_under_way(how_many: int, chance: Random) -> list[Seated]:
    """In each of the formats in turn, and at any point of the match."""
    (formats,) = (option.choices for option in OKIYA.options if option.name == "format")
    all_terms = [_okiya_terms(format.value) for format in islice(cycle(formats), how_many)]
    return [
        _start(terms, [_member(), _member()], _okiya_opening(terms, chance)) for terms in all_terms
    ]


@transaction.atomic
def okiya_against_bots(how_many: int) -> list[Seated]:
    """Each of the bots in turn, from the strongest."""
    terms = _okiya_terms("single", rated=False)
    bots = islice(cycle(reversed(OKIYA.bots)), how_many)
    return [_start(terms, [_member(), User.objects.get(username=bot.name)]) for bot in bots]


def iki(how_many: int, bots: int, chance: Random) -> list[Seated]:
    """Matches of four, with so many seats for the top bot, spread evenly over the year."""
    terms = Terms(IKI.slug, {}, TIME_CONTROL, rated=not bots)
    months = [1 + int(MONTHS * (number + 0.5) / how_many) for number in range(how_many)]
    openings = [_iki_opening(month, chance) for month in months]
    matches = []
    for opening, mover in openings:
        players = [User.objects.get(username=IKI.bots[-1].name)] * bots
        # A person is to move, since a task that this process sends would reach no worker.
        players[mover:mover] = [_member() for _ in range(4 - bots)]
        matches.append(_start(terms, players, opening))
    return matches


def has_reviews_waiting() -> bool:
    return Review.objects.filter(is_waiting=True).exists()


def _member() -> User:
    return User.objects.create_user(f"player{next(_numbers)}")


def _log_in(member: User) -> str:
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(member.pk), member.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return str(session.session_key)


def _start(terms: Terms, players: list[User], opening: services.Opening | None = None) -> Seated:
    match = services.start(terms=terms, players=players, opening=opening)
    return match.pk, [_log_in(player) for player in players if not player.is_bot]


def _okiya_terms(format: str, rated: bool = True) -> Terms:
    return Terms(OKIYA.slug, OKIYA.clean_options({"format": format}), TIME_CONTROL, rated=rated)


def _okiya_opening(terms: Terms, chance: Random) -> services.Opening:
    """Some part of a random match, short of its last move."""
    state = setup = OKIYA.set_up(2, terms.options, chance)
    moves: list[str] = []
    stops = []  # where a player is to move
    while not OKIYA.ranks(state):
        if not (move := OKIYA.chance_move(state, chance)):
            stops.append(len(moves))
            move = chance.choice(OKIYA.legal_moves(state))
        moves.append(move)
        state = OKIYA.play(state, move)
    return services.Opening(setup, moves[: chance.choice(stops)])


def _iki_opening(month: int, chance: Random) -> tuple[services.Opening, int]:
    """The year up to this month, and who is then to move. Bots play, so that the street fills."""
    state: Any = IKI.set_up(4, {}, chance)
    setup, moves = state, []
    while state.month < month:
        for move in IKI.bot_turn(IKI.bots[0], IKI.seen_by(state, state.to_move), chance):
            moves.append(move)
            state = IKI.play(state, move)
    return services.Opening(setup, moves), state.to_move
