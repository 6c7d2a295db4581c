"""The review's arithmetic, on the first release's deck so that retuning ours changes nothing."""

import json
from functools import cache
from random import Random

import pytest

from games.rules.iki import advice, motives, review, year
from games.rules.iki.bots import KOZO
from games.rules.iki.deck_file import stored_deck
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.motives import Motive, Why
from games.rules.iki.review import SeatReview
from games.rules.iki.scoring import score_sheet
from games.rules.iki.state import Asked, Player, Tenant
from tests.games.rules.iki.tables import IKI, play, random_match
from tests.games.rules.iki.test_stored_match import STORED

DECK = stored_deck(STORED["deck"])


@cache
def careless_match():
    start = state = year.set_up(DECK, 2, 0, Random(3))
    moves, chance = [], Random(3)
    while state.to_move is not None:
        turn = IKI.bot_turn(KOZO, IKI.seen_by(state, state.seat), chance)
        state, moves = play(state, *turn), [*moves, *turn]
    return start, list(enumerate(moves, 1))


def turns_of(seat):
    start, record = careless_match()
    every = review.turns(review.replayed(start, record), record)
    return [turn for turn in every if turn.state.seat == seat]


def table(asked, *, month, houses=(), square=3, slot="1", **goods):
    """Seat 0 is asked, last in the month, and owns the cards in `houses`."""
    return year.set_up(DECK, 2, 0, Random(1)).but(
        asked=asked,
        month=month,
        queue=(0,),
        starters=(),
        pool=(),
        players=(Player(Goods(**goods), square, slot), Player(Goods())),
        houses={house: Tenant(0, DECK.faces[key], 1) for house, key in dict(houses).items()},
    )


def test_the_order_of_the_cards_and_the_places_of_the_fires_cannot_change_the_advice():
    # Before a fire or a new month's cards, a glimpse would be worth most.
    turns = [turn for turn in turns_of(0) if turn.state.month in (1, 5, 8, 11)]
    opinions = [advice.second_opinion(turn.state, turn.moves) for turn in turns]
    assert sum(map(bool, opinions)) >= 3
    for turn, opinion in zip(turns, opinions, strict=True):
        hint = advice.hint(turn.state)
        for nagaya in "AD":
            other = turn.state.but(
                stacks=turn.state.stacks[::-1], fires=(nagaya,) * len(turn.state.fires)
            )
            assert advice.second_opinion(other, turn.moves) == opinion
            assert advice.hint(other) == hint


def test_the_three_greatest_differences_are_kept_and_can_be_played():
    start, record = careless_match()
    stored = review.review_seat(IKI.dump(start), record, 1, ())
    found = SeatReview.load(json.loads(json.dumps(stored)))
    opinions = (advice.second_opinion(turn.state, turn.moves) for turn in turns_of(1))
    gains = sorted((opinion[1] for opinion in opinions if opinion), reverse=True)
    assert [each.gain for each in found.differences] == gains[:3]
    assert len(gains) > 3

    states = review.replayed(start, record)
    for step, played, better, _gain in found.differences:
        assert states[step].seat == 1
        assert play(states[step], *played) == states[step + len(played)]
        assert play(states[step], *better.moves).turn > states[step].turn
        assert advice.second_opinion(states[step], better.moves) is None


def test_letting_cards_starve_beside_the_rice_shop_is_found_out():
    houses = {"C3": "sawyer", "D3": "cooper"}
    state = table(Asked.DEAL, month=3, square=2, houses=houses, mon=12, fire=10)
    better, gain = advice.second_opinion(state, ["end"])
    assert (better.moves, better.motive) == (("shop 1", "end"), Motive(Why.RICE, 0))
    assert gain > review.LEAST_GAIN


def test_at_new_year_the_gain_is_exact():
    state = table(Asked.DEAL, month=13, square=7, slot=None, mon=3)
    better, gain = advice.second_opinion(state, ["end"])
    assert (better.moves, better.motive, gain) == (
        ("shop 1", "end"),
        Motive(Why.POINTS, 3, source="fish"),
        3,
    )


def test_a_motive_is_the_largest_thing_that_shows():
    state = table(Asked.DEAL, month=5, houses={"A1": "sawyer"}, rice=3, fire=4)
    assert motives.between(state, state.trade(0, take=Goods(fire=1)), 0).why is Why.SAFETY
    richer = state.trade(0, take=Goods(sandals=2))
    assert motives.between(state, richer, 0) == Motive(Why.GOODS, goods=Goods(sandals=2))
    assert motives.between(richer, state, 0).why is Why.OUTLOOK


def test_a_motive_must_account_for_much_of_what_is_at_stake():
    state = table(Asked.DEAL, month=4, koban=1)
    richer = state.trade(0, take=Goods(mon=2))
    assert motives.between(state, richer, 0, at_stake=2).why is Why.GOODS
    assert motives.between(state, richer, 0, at_stake=6).why is Why.OUTLOOK
    changed = state.trade(0, take=Goods(mon=6, koban=-1))
    assert motives.between(state, changed, 0, at_stake=2).why is Why.OUTLOOK


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_sources_add_up_and_every_lost_card_is_counted(seats):
    for seed in range(4):
        states, _moves = random_match(seats, seed)
        for seat in range(seats):
            for state in states[len(states) // 2], states[-1]:
                sources = review.sources(state, seat)
                assert sum(sources) == score_sheet(state, seat).total
            own = [event for event in states[-1].log if event.seat == seat]
            assert sources.deals == states[0].mover.goods.iki + sum(
                event.took.iki - event.paid.iki
                for event in own
                if event.kind not in (Kind.SALARY, Kind.NAGAYA)
            )
            told = [(x.by_fire, card) for x in review.losses(states, seat) for card in x.cards]
            assert told == [
                (event.kind is Kind.FIRE_BURNS, event.card)
                for event in own
                if event.kind in (Kind.FIRE_BURNS, Kind.STARVE)
            ]


def test_a_burnt_building_costs_what_it_would_have_scored():
    state = table(Asked.DEAL, month=11, houses={"A1": "inn"}).but(fires=("A",))
    [loss] = review.losses([state, play(state, "end")], 0)
    assert (loss.by_fire, loss.month, loss.cards, loss.iki) == (True, 11, ["inn"], 12)


def test_a_card_whose_hunger_was_never_confirmed_is_not_lost():
    state = table(Asked.STARVE, month=3, houses={"A1": "sawyer", "B1": "cooper"}).but(short=1)
    states = [state, play(state, "house A1"), play(state, "house A1", "end")]
    assert review.losses(states[:2], 0) == []
    assert [loss.cards for loss in review.losses(states, 0)] == [["sawyer"]]
