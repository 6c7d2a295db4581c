from django.http import Http404
from django.utils.translation import gettext as _
from ninja import Router, Status

from accounts.models import User
from games.api import callers, replies
from games.api.bodies import EarlyStart, NewChallenge
from games.api.callers import Call
from games.api.errors import or_error
from games.api.models import Token
from games.lobby import services
from games.lobby.models import Challenge
from okiya_site.common.refusals import Invalid

LISTED = 200

router = Router(tags=["Challenges"])
ONE = or_error(replies.Challenge)


@router.get("", response=or_error(list[replies.Challenge]))
def list_challenges(request: Call) -> list[replies.Challenge]:
    """Those waiting in which you have a seat, made by you or by others. Oldest first."""
    return waiting_with(request.auth.player_id)


@router.post("", response=or_error(replies.Challenge, 201))
def make_challenge(request: Call, body: NewChallenge) -> Status[replies.Challenge]:
    """Bots accept at once. A match that could change nobody's rating is made casual."""
    opponents = [None if name is None else _opponent(name) for name in body.opponents]
    made = services.challenge(
        challenger=request.auth.player,
        terms=body.terms,
        opponents=opponents,
        closes_on_decline=body.closes_on_decline,
    )
    return Status(201, replies.Challenge.of(made))


@router.get("/{id}", response=ONE)
def get_challenge(request: Call, id: str) -> replies.Challenge:
    return find(request.auth, id)


@router.post("/{id}/accept", response=ONE)
def accept_challenge(request: Call, id: str) -> replies.Challenge:
    accepted = services.accept(challenge_id=_code(id), player=request.auth.player, only_once=True)
    return _reply(request.auth, accepted)


@router.post("/{id}/start", response=ONE)
def start_challenge(request: Call, id: str, body: EarlyStart | None = None) -> replies.Challenge:
    """For the maker of a table: begin with those seated, or with a bot in each empty seat."""
    bot = body.bot if body else None
    started = services.start(challenge_id=_code(id), player=request.auth.player, bot=bot)
    return _reply(request.auth, started)


@router.post("/{id}/decline", response=ONE)
def decline_challenge(request: Call, id: str) -> replies.Challenge:
    declined = services.decline(challenge_id=_code(id), player=request.auth.player)
    return replies.Challenge.of(declined)


@router.post("/{id}/cancel", response=ONE)
def cancel_challenge(request: Call, id: str) -> replies.Challenge:
    cancelled = services.cancel(challenge_id=_code(id), player=request.auth.player)
    return replies.Challenge.of(cancelled)


def waiting_with(player_id: int, **place: bool) -> list[replies.Challenge]:
    waiting = Challenge.objects.waiting().involving(player_id, **place).with_places()
    return [replies.Challenge.of(each) for each in waiting.order_by("created_at")[:LISTED]]


def find(token: Token, code: str) -> replies.Challenge:
    return _reply(token, Challenge.objects.with_places().get(pk=_code(code)))


def _reply(token: Token, challenge: Challenge) -> replies.Challenge:
    if challenge.match_id:
        callers.sees(token, challenge.match_id)
    return replies.Challenge.of(challenge)


def _code(text: str) -> str:
    if not text.isalnum():  # PostgreSQL rejects a NUL outright
        raise Http404
    return text


def _opponent(name: str) -> User:
    if not (player := User.objects.named(name).first()):
        raise Invalid(_("Nobody here is called “%s”.") % name)
    return player
