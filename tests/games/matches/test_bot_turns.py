from datetime import timedelta

import pytest
from celery.canvas import Signature
from django.core.management import CommandError
from django.db import transaction
from django.utils.module_loading import import_string

from accounts.models import User
from games.matches import bots, clocks, services
from games.matches.models import Match
from games.matches.tasks import play_bot_turn, sweep_matches
from games.matches.terms import Terms
from games.rules.game import GAMES
from tests import factories
from tests.factories import fresh


@pytest.fixture
def queued(monkeypatch):
    sent = []
    monkeypatch.setattr(Signature, "delay", lambda task: sent.append(task.args))
    return sent


@pytest.fixture
def queues(monkeypatch, commit):
    return Queues(monkeypatch, commit)


class Queues(dict):
    """Celery's queues, with workers that the test moves on."""

    def __init__(self, monkeypatch, commit):
        super().__init__(bots=[], solver=[])
        self.commit = commit
        monkeypatch.setattr(Signature, "delay", lambda t: self[t.options["queue"]].append(t))

    def sweep(self):
        with self.commit():
            sweep_matches()

    def work(self, queue):
        task = self[queue].pop(0)
        with self.commit():
            import_string(task.task)(*task.args)

    def turns(self, queue):
        return [task.args for task in self[queue] if task.task == play_bot_turn.name]


def iki_with_a_bot_to_move(player):
    terms = Terms("iki", {}, factories.SLOW, rated=False)
    players = [player, User.objects.get(username="Kozo")]
    while not (match := services.start(terms=terms, players=players)).bot_due_at:
        pass
    return match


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


def test_the_sweep_asks_again_for_a_lost_turn_and_never_flags_the_bot(maple, time, queues):
    match = factories.match(maple, factories.bot(), "c4 b3 c3")
    for wait, asked in (timedelta(), 0), (timedelta(days=9), 1), (clocks.BOT_PATIENCE / 2, 1):
        time.passes(wait)
        queues.sweep()
        while len(queues["bots"]) > len(queues.turns("bots")):
            queues.work("bots")
        assert queues.turns("bots") == [(match.pk, match.version)] * asked
    assert fresh(match).is_playing


def test_a_slow_bot_queues_apart_and_is_asked_once_however_long_it_waits(maple, time, queues):
    with queues.commit():
        match = iki_with_a_bot_to_move(maple)
    for _ in range(5):
        time.passes(clocks.BOT_PATIENCE)
        queues.sweep()
    assert (queues["bots"], queues.turns("solver")) == ([], [(match.pk, 0)])
    while queues["solver"]:
        queues.work("solver")
        assert (match.pk, 0) not in queues.turns("solver")
    assert fresh(match).steps


def test_a_turn_that_another_worker_is_searching_is_not_taken_for_lost(
    maple, time, queues, monkeypatch
):
    def search(*args):
        queues.work("solver")  # the check, which has been queuing behind this turn
        assert queues["solver"] == []
        return bot_turn(*args)

    with queues.commit():
        match = iki_with_a_bot_to_move(maple)
    time.passes(clocks.BOT_PATIENCE)
    queues.sweep()
    bot_turn = bots.searches.bot_turn
    monkeypatch.setattr(bots.searches, "bot_turn", search)
    queues.work("solver")
    assert fresh(match).steps


def test_a_player_with_a_new_bots_name_is_reported(db):
    User.objects.filter(username="Kozo").update(username="kozo", is_bot=False)
    with pytest.raises(CommandError, match="IKI has a bot called Kozo"):
        bots.create_accounts("default")


def test_a_late_turn_of_a_game_that_was_removed_holds_up_no_other(maple, time, queues):
    removed, match = (factories.match(maple, factories.bot(), "c4 b3 c3") for _ in range(2))
    Match.objects.filter(pk=removed.pk).update(game="removed")
    time.passes(clocks.BOT_PATIENCE)
    queues.sweep()
    queues.work("bots")
    assert queues.turns("bots") == [(match.pk, match.version)]


def test_a_queue_without_a_worker_is_not_sent_a_check_at_every_sweep(maple, time, queues):
    factories.match(maple, factories.bot(), "c4 b3 c3")
    time.passes(clocks.BOT_PATIENCE)
    for _ in range(10):
        queues.sweep()
        time.passes(clocks.BOT_PATIENCE / 5)
    assert len(queues["bots"]) == 2
