"""What IKI's board points out: the leader, the danger, a turn's cost, and what has just moved."""

import json
import re

import pytest

from games.matches.rendering import Display
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import Asked
from tests.games.boards.test_iki_board import Sitting

pytestmark = pytest.mark.django_db


def board_of(sitting, seat):
    return Display(sitting.stored(), sitting.players[seat].pk).board


def crowned(frame):
    sections = re.findall(r'<section id="player-(\d)"(.*?)</section>', frame, re.DOTALL)
    return [int(seat) for seat, markup in sections if "In the lead" in markup]


def test_the_bold_score_and_the_crown_count_what_the_end_would_add():
    sitting = Sitting(2).until(lambda state: state.asked is Asked.WAY)
    assert crowned(sitting.frame(0)) == []
    state = sitting.state.with_player(0, goods=Goods(iki=7))
    sitting.state = state.with_player(1, goods=Goods(koban=4))
    frame = sitting.frame(0)
    assert crowned(frame) == [1]
    assert re.findall(r'"unseen">Score</span> (\d+)', frame) == ["13", "8"]


def test_someone_who_has_left_does_not_lead():
    sitting = Sitting(3).until(lambda state: state.asked is Asked.WAY)
    sitting.state = sitting.state.with_player(1, goods=Goods(iki=50))
    sitting.state = sitting.state.with_player(2, goods=Goods(iki=20))
    sitting.match.seat_set.filter(number=1).update(left_by="resignation")
    assert crowned(sitting.frame(0)) == [2]


@pytest.mark.parametrize(("month", "flames"), [(1, 0), (3, 0), (4, 2), (5, 2), (6, 0), (12, 0)])
def test_a_flame_is_drawn_only_when_the_fire_is_near(month, flames):
    sitting = Sitting(2).until(lambda state: state.asked is Asked.WAY)
    sitting.state = sitting.state.but(month=month)
    frame = sitting.frame(0)
    assert frame.count('class="flame"') == flames
    assert ("could burn it" in frame) == (month < 12)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_summary_is_what_a_turn_has_changed_since_its_first_choice(seats):
    sitting, compared = Sitting(seats, seed=seats), 0
    while (state := sitting.state).asked is not Asked.OVER:
        if state.can_undo and state.asked in (Asked.DEAL, Asked.CONFIRM):
            before, seat = state, state.seat
            while before.previous:
                before = before.previous
            summary = board_of(sitting, seat).summary
            assert before.mover.goods.plus(summary.took).minus(summary.paid) == state.mover.goods
            scores = [score_sheet(each, seat).total for each in (before, state)]
            assert [summary.score_before, summary.score_after] == scores
            compared += 1
        sitting.play()
    assert compared > 20


def test_the_summary_names_the_card_that_is_hired():
    sitting = Sitting(2).until(
        lambda state: (
            state.asked is Asked.DEAL
            and any(event.kind is Kind.HIRE for event in state.log[state.confirmed_events :])
        )
    )
    state = sitting.state
    hire = next(event for event in reversed(state.log) if event.kind is Kind.HIRE)
    summary = re.search(r'<dl class="summary".*?</dl>', sitting.frame(state.seat), re.DOTALL)[0]
    assert state.deck.cards[hire.card].name in summary.partition("You get")[2]
    assert 'class="summary"' not in sitting.frame(1 - state.seat)


def test_every_walk_gain_and_fire_has_a_cue_in_the_frame_that_brings_it():
    sitting, kinds = Sitting(3, seed=3), set()
    while sitting.state.month < 7:
        seen = len(sitting.state.log)
        sitting.play()
        cues = json.loads(board_of(sitting, 0).cues.as_json)
        for index, event in enumerate(sitting.state.log[seen:], seen):
            own = [cue for cue in cues if cue["at"] == index]
            if event.kind is Kind.MOVE:
                assert own == [{"at": index, "walk": event.seat, "steps": event.number}]
            elif event.kind is Kind.FIRE:
                assert own == [{"at": index, "fire": event.month}]
            elif event.took.amounts():
                assert own[-1]["give"] == event.seat
            kinds.add(event.kind)
    assert {Kind.MOVE, Kind.FIRE, Kind.SALARY, Kind.VISIT, Kind.SHOP} <= kinds
