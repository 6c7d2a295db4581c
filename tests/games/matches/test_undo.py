"""An undo erases the move that it takes back, so changing one's mind does not grow a match."""

import pytest

from games.matches import replay, services
from games.matches.audit.matches import faults
from games.matches.models import Match, Move
from games.matches.terms import Terms
from games.rules.iki.state import Asked
from okiya_site.common.refusals import Invalid, TooLate
from tests.factories import SLOW, fresh, person, play_each
from tests.games.matches.test_stand_ins import IKI, table, until

pytestmark = pytest.mark.usefixtures("time")


def new_match():
    return services.start(terms=Terms("iki", {}, SLOW, rated=True), players=[person(), person()])


def record(match):
    return list(match.moves.values_list("number", "seat", "text"))


def pick_and_house(match):
    """The first two clicks of a turn in the draft."""
    pick = IKI.legal_moves(match.load())[0]
    return [pick, IKI.legal_moves(IKI.play(match.load(), pick))[0]]


def stored_as_released(match, moves):
    """The first release stored an undo like any other move."""
    state = match.load()
    for number, move in enumerate(moves, match.steps + 1):
        Move.objects.create(
            match=match, number=number, seat=state.seat, text=move, played_at=match.started_at
        )
        state = IKI.play(state, move)
    steps = match.steps + len(moves)
    Match.objects.filter(pk=match.pk).update(state=IKI.dump(state), steps=steps, version=steps)
    return fresh(match)


def test_only_the_choices_that_stand_are_stored():
    match = new_match()
    seat, (pick, house) = match.to_move, pick_and_house(match)
    match = play_each(match, [pick, house, "undo", "undo"] * 3)
    assert (record(match), match.steps, match.version) == ([], 0, 12)

    match = play_each(match, [pick, house, "undo", house, "end"])
    assert record(match) == [(1, seat, pick), (2, seat, house), (3, seat, "end")]
    assert match.to_move != seat
    assert list(faults(match)) == []


def test_an_undo_that_is_refused_erases_nothing():
    match = new_match()
    match = play_each(match, [*pick_and_house(match), "end"])
    with pytest.raises(Invalid, match="nothing to undo"):
        play_each(match, ["undo"])

    match = play_each(match, pick_and_house(match))
    click = {"player_id": match.waiting_for_id, "version": match.version, "move": "undo"}
    services.play(match_id=match.pk, **click)
    with pytest.raises(TooLate):
        services.play(match_id=match.pk, **click)
    assert len(record(match)) == 4


def test_a_released_match_replays_its_stored_undos_and_is_undone_past_them():
    match = new_match()
    pick, house = pick_and_house(match)
    moves = [pick, "undo", pick, house, "undo", house, "undo"]
    match = stored_as_released(match, moves)
    assert list(faults(match)) == []
    state = IKI.load(match.setup)
    for step, move in enumerate(moves, 1):
        state = IKI.play(state, move)
        assert replay.state_after(match, step) == state

    match = play_each(match, ["undo"])
    assert match.load() == IKI.load(match.setup)
    assert [text for _, _, text in record(match)] == [pick, "undo"]
    assert list(faults(play_each(match, [pick, house, "end"]))) == []


def test_a_ranking_from_an_old_page_is_not_refused_because_a_rival_changed_their_mind():
    match = until(table(2), lambda m: m.load().asked is Asked.ACTION)
    other, seen = match.mover.opponents[0], match.version
    play_each(match, ["income", "undo"] * 3)
    services.rank_order(match_id=match.pk, player_id=other.player_id, move="way 1", version=seen)
    assert fresh(match).seats[other.number].orders == ["way 1"]
