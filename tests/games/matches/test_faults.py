"""Close calls, repeated tasks and IKI's changing movers, each ending in a clean audit."""

from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import import_string

from games.matches import services
from games.matches.clocks import MAX_REFUND
from games.matches.models import Match
from games.matches.tasks import play_bot_turn
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD, fresh
from tests.games.matches.test_races import at_once, beat_and_sweep, move
from tests.games.matches.test_stand_ins import IKI, LIVE, SECOND, step, table

ALMOST = OPENER_LINE.removesuffix(" c2")


def due_in(match, wait):
    Match.objects.filter(pk=match.pk).update(deadline=timezone.now() + wait)


@pytest.mark.django_db(transaction=True)
def test_a_winning_move_either_side_of_the_deadline_gives_one_result(
    maple, iris, time, monkeypatch
):
    monkeypatch.setattr("games.ladder.early_losses.COUNTED", 99)  # these losses are all early
    # The sweep waits for the most lag that it might refund, so it has a line of its own.
    for line in timedelta(), -MAX_REFUND:
        for microseconds in range(-2, 3):
            match = factories.match(maple, iris, ALMOST)
            due_in(match, wait := line + timedelta(microseconds=microseconds))
            played, _ = at_once(move(match, "c2"), beat_and_sweep)
            due = (True, "played_out") if wait > timedelta() else (False, "time")
            assert (bool(played), fresh(match).ending) == due
            assert match.rating_changes.count() == 2
    call_command("audit")


@pytest.mark.django_db(transaction=True)
def test_no_task_repeats_a_result_that_three_endings_raced_for(maple, iris, time, settings):
    match = factories.match(maple, iris, ALMOST)
    due_in(match, -MAX_REFUND)
    resign = partial(services.resign, match_id=match.pk, player_id=maple.pk)
    at_once(move(match, "c2"), resign, beat_and_sweep)
    for entry in [*settings.CELERY_BEAT_SCHEDULE.values()] * 2:
        if "refill" not in entry["task"]:  # which only search for deals
            import_string(entry["task"])(*entry.get("args", ()))
        play_bot_turn(match.pk, match.version)
    assert (fresh(match).version, match.rating_changes.count()) == (match.version + 1, 2)
    call_command("audit")


def test_through_a_season_of_iki_only_whoever_must_act_is_charged(time, monkeypatch):
    def clocks(match):
        running = match.deadline - timezone.now()
        return [running if seat == match.mover else seat.time_left for seat in match.seats]

    monkeypatch.setattr(services.moves, "chance", chance := Random(1))
    match, asked = table(3, clock=LIVE), set()
    while (state := match.load()).month < 4:
        due = clocks(match)
        time.passes(SECOND)
        due[match.to_move] -= SECOND
        undoes = state.can_undo and chance.random() < 0.1
        cell = "undo" if undoes else chance.choice(IKI.legal_moves(state))
        match = factories.play_each(match, [cell])
        asked.add("undo" if undoes else state.asked)
        if IKI.turn(match.load()) != IKI.turn(state):
            due[state.to_move] += LIVE.increment * SECOND
        assert clocks(match) == due
    assert asked >= {"way", "action", "undo", "starve"}  # feeding is decided out of turn


@pytest.mark.parametrize("by_admin", [False, True])
def test_a_table_of_four_plays_on_after_one_is_deleted(time, as_, by_admin):
    match = table(4)
    leaver, stayer = match.waiting_for, match.mover.opponents[0].player
    if by_admin:
        admin = as_(factories.person(is_staff=True, is_superuser=True))
        admin.post(f"/admin/accounts/user/{leaver.pk}/erase/", {"reason": f"{leaver} asked"})
    else:
        as_(leaver).post("/accounts/delete/", {"password": PASSWORD})
    assert len(fresh(match).stayers) == 3
    play_bot_turn(match.pk, fresh(match).version)
    assert step(match).steps > match.steps + 1
    page = as_(stayer).get(reverse("match", args=[match.pk]), {"step": 1})
    assert f"Deleted.{leaver.pk}" in page.text
    call_command("audit")
