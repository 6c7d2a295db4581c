"""Stepping through a match."""

import pytest

from games.matches import services
from games.matches.rendering import Display
from games.rules.iki.state import Asked
from tests import factories
from tests.games.matches.test_stand_ins import IKI, do, table, until
from tests.games.matches.test_undo import new_match, pick_and_house, stored_as_released

pytestmark = pytest.mark.usefixtures("time")


def steps_met(match, start, button):
    met, steps = [], Display(match, None, start).steps
    while steps.shown not in met:
        met.append(steps.shown)
        steps = Display(match, None, getattr(steps, button)).steps
    return met


def test_the_undone_moves_of_a_released_match_are_left_out():
    match = new_match()
    pick, house = pick_and_house(match)
    other = IKI.legal_moves(match.load())[1]
    match = stored_as_released(match, [other, house, "undo", "undo", pick, house, "end"])
    assert steps_met(match, 0, "forward") == [0, 5, 6, 7]
    assert steps_met(match, None, "back") == [7, 6, 5, 0]
    assert Display(match, None, 2).state.houses == {}


def test_a_record_that_ends_with_an_undo_has_no_step_twice():
    match = new_match()
    pick, house = pick_and_house(match)
    match = stored_as_released(match, [pick, house, "undo"])
    assert steps_met(match, 0, "forward") == [0, 3]
    assert steps_met(match, None, "back") == [3, 0]


def test_the_final_clocks_and_rating_changes_belong_to_the_last_step():
    match = do(services.resign, table(2, clock=factories.LIVE), 0)
    last, early = (Display(match, None, step).render() for step in (None, 2))
    for mark in 'role="timer"', 'class="change', ">Has left<":
        assert (mark in last, mark in early) == (True, False)


def test_a_turn_has_an_address(client):
    match = until(table(2), lambda m: m.load().asked is Asked.ACTION)
    turn, step = match.load().turn, match.steps
    match = until(match, lambda m: m.load().month == 2)
    for asked, shown in (turn, step), (0, 0), (999, match.steps), ("x", match.steps):
        assert f'data-step="{shown}"' in client.get(match.get_absolute_url(), {"turn": asked}).text
