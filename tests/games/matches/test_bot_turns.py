from datetime import timedelta

import pytest
from celery.canvas import Signature
from django.db import transaction

from accounts.models import User
from games.matches import turns
from games.matches.tasks import play_bot_turn, sweep_matches
from games.rules.game import GAMES
from tests import factories
from tests.factories import fresh


@pytest.fixture
def queued(monkeypatch):
    sent = []
    monkeypatch.setattr(Signature, "delay", lambda task: sent.append(task.args))
    return sent


@pytest.fixture
def commit(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_every_bot_has_an_account_that_nobody_can_log_in_to(db):
    bots = User.objects.filter(is_bot=True)
    assert {bot.username for bot in bots} == {b.name for g in GAMES.values() for b in g.bots}
    assert not any(bot.has_usable_password() for bot in bots)


def test_a_bots_turn_is_queued_after_the_commit_and_not_computed(maple, queued, commit):
    with commit():
        match = factories.match(maple, factories.bot(), "c4")
        assert queued == []
    assert queued == [(match.pk, 1)]
    assert fresh(match).steps == 1


def test_a_bot_that_opens_is_queued(maple, queued, commit):
    with commit():
        match = factories.match(factories.bot(), maple)
    assert queued == [(match.pk, 0)]


def test_a_move_that_is_rolled_back_asks_no_bot(maple, queued, commit):
    match = factories.match(maple, factories.bot())
    with commit(), transaction.atomic():
        factories.play(match, "c4")
        transaction.set_rollback(True)
    assert queued == []


def test_a_repeated_task_moves_once(maple):
    match = factories.match(maple, factories.bot(), "c4")
    for _ in range(2):
        play_bot_turn(match.pk, match.version)
    assert (fresh(match).steps, fresh(match).waiting_for) == (2, maple)


def test_a_bot_never_moves_for_a_person(maple):
    match = factories.match(maple, factories.bot())
    play_bot_turn(match.pk, match.version)
    assert fresh(match).steps == 0


def test_a_broken_queue_fails_nothing(maple, monkeypatch, commit):
    monkeypatch.setattr(Signature, "delay", lambda task: 1 / 0)
    with commit():
        match = factories.match(maple, factories.bot(), "c4")
    assert match.steps == 1


def test_the_sweep_asks_again_for_a_lost_turn_and_never_flags_the_bot(maple, time, queued, commit):
    match = factories.match(maple, factories.bot(), "c4 b3 c3")
    for wait, asked in (timedelta(), 0), (timedelta(days=9), 1), (turns.BOT_PATIENCE / 2, 1):
        time.passes(wait)
        with commit():
            sweep_matches()
        assert queued == [(match.pk, match.version)] * asked
    assert fresh(match).is_playing
