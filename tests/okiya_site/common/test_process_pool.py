import os
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from games.rules import searches
from games.rules.iki.game import Iki
from okiya_site.common import process_pool
from okiya_site.common.process_pool import quick, slow


@pytest.fixture(autouse=True)
def _started(monkeypatch):
    monkeypatch.setattr(slow, "niceness", process_pool.NICENESS)  # as outside the tests
    quick.start()
    slow.start()
    yield
    quick.stop()
    slow.stop()


def test_a_quick_search_waits_for_no_slow_one_and_keeps_its_priority(tmp_path):
    pipes = [tmp_path / str(number) for number in range(slow.size)]
    for pipe in pipes:
        os.mkfifo(pipe)
    with ThreadPoolExecutor() as threads:
        busy = [threads.submit(slow.run, Path.read_text, pipe) for pipe in pipes]
        writers = [pipe.open("w") for pipe in pipes]  # each opens once a child is reading it
        try:
            assert quick.run(os.nice, 0) == os.nice(0)
            assert not any(search.done() for search in busy)
        finally:
            for writer in writers:
                writer.close()
    assert slow.run(os.nice, 0) == min(19, os.nice(0) + process_pool.NICENESS)


def test_a_child_that_dies_is_replaced_by_one_that_is_handed_its_game():
    with pytest.raises(BrokenExecutor):
        slow.run(os._exit, 1)
    game = Iki()
    state = game.set_up(2, {}, Random(1))
    moves = slow.run(searches.bot_turn, game, game.bots[0], game.dump(state))
    assert moves[0] in game.legal_moves(state)
