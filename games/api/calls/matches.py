import json
from typing import Any

from django.http import Http404
from ninja import Router

from games.api import callers, replies
from games.api.bodies import NewMove, NewPlan
from games.api.callers import Call
from games.api.errors import or_error
from games.matches import services, storage
from games.matches.models import Match

router = Router(tags=["Matches"])
ONE = or_error(replies.Match)


@router.get("", response=or_error(list[replies.Summary]))
def list_matches(request: Call, waiting: bool = False) -> list[replies.Summary]:
    """Your running matches, most urgent first. With `waiting`, only where you are to move."""
    callers.sees(request.auth)
    running = Match.objects.being_played_by(request.auth.player_id)
    if waiting:
        running = running.filter(waiting_for=request.auth.player_id)
    listed = running.by_deadline().defer("setup", "state").with_seats()
    return [replies.Summary.of(match) for match in listed]


@router.get("/{int:id}", response=ONE)
def get_match(request: Call, id: int) -> replies.Match:
    callers.sees(request.auth, id)
    return replies.Match.seen_by(storage.settled(id), request.auth.player_id)


@router.get("/{int:id}/deck", response=or_error(dict[str, Any]))
def get_deck(request: Call, id: int) -> Any:
    """The cards, buildings and prices of a match of IKI, with the fields of a deck file."""
    match = Match.objects.get(pk=id)
    if match.game != "iki":
        raise Http404
    return json.loads(match.load().deck.source)


@router.post("/{int:id}/moves", response=ONE)
def play_move(request: Call, id: int, body: NewMove) -> replies.Match:
    player_id = request.auth.player_id
    match = services.play(match_id=id, player_id=player_id, version=body.version, move=body.move)
    if match.awaits_players:
        callers.sees(request.auth, id)
    return replies.Match.seen_by(match, player_id)


@router.post("/{int:id}/plans/{name}", response=ONE)
def set_plan(request: Call, id: int, name: str, body: NewPlan) -> replies.Match:
    """Replace one of the `plans` that a correspondence match lists for you."""
    player_id = request.auth.player_id
    match = services.set_plan(
        match_id=id,
        player_id=player_id,
        version=body.version,
        name=name,
        ranking=body.ranking,
        asks=body.ask,
        repeats=body.repeats,
    )
    return replies.Match.seen_by(match, player_id)


@router.post("/{int:id}/resign", response=ONE)
def resign(request: Call, id: int) -> replies.Match:
    player_id = request.auth.player_id
    return replies.Match.seen_by(services.resign(match_id=id, player_id=player_id), player_id)


@router.post("/{int:id}/abort", response=ONE)
def abort(request: Call, id: int) -> replies.Match:
    """Call a match off, until everyone has moved."""
    player_id = request.auth.player_id
    return replies.Match.seen_by(services.abort(match_id=id, player_id=player_id), player_id)


@router.post("/{int:id}/leave", response=ONE)
def leave(request: Call, id: int) -> replies.Match:
    """Like `abort`, but at a table that can play on without you, a bot takes your seat."""
    player_id = request.auth.player_id
    return replies.Match.seen_by(services.back_out(match_id=id, player_id=player_id), player_id)
