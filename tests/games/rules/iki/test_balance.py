"""The benchmark's counting and verdict, and the one part of the balance that is quick to check."""

from random import Random

import pytest

from benchmarks.iki import Share, Tally, balance
from games.rules.iki.bots import BANTO, TEDAI
from games.rules.iki.scoring import standings
from tests.games.rules.iki.tables import DECK, IKI, play, random_match


@pytest.mark.parametrize("bot", [TEDAI, BANTO], ids=lambda bot: bot.name)
def test_every_starter_is_drafted_at_a_table_of_two(bot):
    drafted = set()
    for seed in range(20):
        chance = Random(seed)
        state = IKI.set_up(2, {}, chance)
        while state.starters:
            state = play(state, *IKI.bot_turn(bot, IKI.seen_by(state, state.seat), chance))
        drafted.update(state.cards().values())
    assert drafted == set(DECK.starters)


def test_a_game_counts_what_it_showed_and_the_cards_of_its_winner():
    end, tally = random_match(3, 1)[0][-1], Tally(3)
    tally.add(end)
    winner = standings(end)[0]
    kept = {card.key for card in (*end.cards(winner).values(), *end.players[winner].retired)}
    assert set(tally.shown) == set(DECK.cards) - {card.key for card in end.stacks}
    assert set() < kept <= set(+tally.won) <= kept | set(end.gone)


@pytest.mark.parametrize(
    ("wins", "hired", "won", "missed"),
    [
        ((57, 43), 20, 13, []),
        ((58, 42), 20, 13, ["wins", "wins"]),
        ((57, 43), 20, 14, ["hirer wins"]),
        ((57, 43), 19, 10, ["taken"]),
        ((57, 43), 0, 0, ["taken"]),
        ((40, 33, 27), 60, 29, []),
        ((37, 37, 26), 60, 30, ["wins", "hirer wins"]),
        ((32, 25, 25, 18), 20, 8, []),
        ((33, 25, 24, 18), 20, 9, ["wins", "hirer wins"]),
    ],
)
def test_a_share_may_reach_its_limit_but_not_pass_it(wins, hired, won, missed):
    tally = Tally(len(wins))
    tally.wins.update(dict(enumerate(wins)))
    tally.shown["sawyer"] = 400
    tally.hired.update(["sawyer"] * hired)
    tally.won.update(["sawyer"] * won)
    assert [miss.partition(":")[0] for miss in tally.misses()] == missed


def test_a_share_is_printed_with_its_games_and_interval():
    assert str(Share("sawyer", 8, 10)) == "sawyer 80.0% of 10 (49% to 94%)"


def test_a_table_that_misses_a_target_says_which(capsys):
    assert not balance(TEDAI, seats=2, games=1, seed=1, each_card=False)
    assert "MISSED wins: seat 1" in capsys.readouterr().out
