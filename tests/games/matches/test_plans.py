"""IKI by correspondence: plans, and decisions that are joined into one visit."""

from datetime import timedelta
from random import Random

import pytest

from accounts.models import Notice
from benchmarks.hand_overs import table as simulation
from games.matches import consumers, notifications, replay, services
from games.matches.models import Match
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms
from games.rules.iki.state import Asked
from okiya_site.common.refusals import Invalid, TooLate
from tests import factories
from tests.factories import LIVE, SLOW, fresh, play_each
from tests.games.rules.iki import tables
from tests.games.rules.iki.tables import IKI

pytestmark = pytest.mark.usefixtures("time")
THREE_CARDS = {"A1": (1, "sawyer", 1), "B1": (1, "engraver", 1), "C1": (1, "roof-tiler", 1)}


def last_turn(month=2, clock=SLOW, rice=4, houses=None, queue=(0,)):
    """A match of three in which seat 0 has only to confirm the month's last turn."""
    state = tables.table(month=month, houses=houses).but(fire_order=(1, 2, 0), queue=queue)
    state = state.with_player(1, slot="2", square=3, goods=tables.Goods(rice=rice, mon=9))
    state = state.with_player(2, slot="3")
    players = [factories.person() for _ in range(3)]
    terms = Terms("iki", {}, clock, rated=False)
    return services.start(terms=terms, players=players, opening=services.Opening(state))


def press(match, seat, **fields):
    consumers.perform(match.pk, match.seats[seat].player_id, {"version": match.version, **fields})
    return fresh(match)


def rank(match, seat, *orders):
    for order in orders:
        match = press(match, seat, rank=order)
    return match


def page(match, seat):
    return Display(match, None if seat is None else match.seats[seat].player_id).render()


def notices():
    return [(notice.player, str(notice)) for notice in Notice.objects.all()]


def test_the_page_urges_a_plan_after_the_turn_until_it_is_sure():
    match = last_turn()
    assert 'id="next-way"' not in page(match, 0)
    for order in "way 4", "way 2", "way 1":
        assert "Choose next month’s steps now, so that nobody waits for you" in page(match, 2)
        assert "Next match" not in page(match, 2)
        match = rank(match, 2, order)
    assert "Your plan for March: 4 steps, or else 2 steps, or else 1 step" in page(match, 2)
    assert "Next match" in page(match, 2)


@pytest.mark.parametrize(("lead", "needed"), [(0, 2), (1, 2), (2, 1)])
def test_a_plan_allows_for_a_rival_who_may_yet_get_ahead(lead, needed):
    state = last_turn().load().trade(1, take=tables.Goods(fire=lead))
    assert [decision.needed for decision in IKI.decisions_ahead(state, 1)] == [needed]


def test_plans_are_followed_and_told_and_the_match_replays():
    match = rank(rank(last_turn(), 1, "way 1"), 2, "way 1", "way 3")
    match = play_each(match, ["end", "way 4"])
    assert [player.slot for player in match.load().players] == ["4", "1", "3"]
    assert replay.state_after(match, match.steps) == match.load()
    assert "As you planned, you took 1 step for March." in page(match, 1)
    assert "As you planned, you took 3 steps for March." in page(match, 2)
    assert [seat.orders for seat in match.seats] == [[], [], []]
    while match.to_move == 1:
        match = play_each(match, IKI.legal_moves(match.load())[:1])
    assert "As you planned" not in page(match, 1)


@pytest.mark.parametrize("repeats", [False, True])
def test_standing_orders_stored_by_an_earlier_release_are_followed(repeats):
    match, orders = last_turn(), ["way 3", "way 1"]
    match.seat_set.filter(number__gt=0).update(orders=orders, repeats_orders=repeats)
    match = play_each(match, ["end"])
    assert [player.slot for player in match.load().players] == [None, "3", "1"]
    assert [seat.orders for seat in match.seats[1:]] == [orders if repeats else []] * 2


def test_a_plan_changes_nobody_elses_page():
    def others(match):
        match.revision = 0
        return [page(match, seat) for seat in (0, 2, None)]

    match = last_turn(month=3, rice=2, houses=THREE_CARDS)
    before = others(fresh(match))
    assert others(rank(match, 1, "way 1", "unfed sawyer")) == before


def test_a_plan_that_no_longer_fits_is_explained_and_nothing_is_played():
    match = play_each(rank(rank(last_turn(), 1, "way 1"), 2, "way 1"), ["end"])
    assert (match.to_move, match.load().players[2].slot) == (2, None)
    assert "Your plan (1 step) could not be used. Other players have taken" in page(match, 2)
    ((player, sentence),) = notices()
    assert player == match.waiting_for
    assert sentence.endswith("your plan no longer fits")


@pytest.mark.parametrize(("field", "is_urged"), [("clear_plan", True), ("ask_me", False)])
def test_a_plan_can_be_given_up(field, is_urged):
    match = press(rank(last_turn(), 1, "way 1"), 1, **{field: "way"})
    assert Display(match, match.seats[1].player_id).is_urged_to_plan == is_urged
    match = play_each(match, ["end"])
    assert (match.to_move, match.load().asked) == (1, Asked.WAY)
    assert "could not be used" not in page(match, 1)
    assert play_each(match, ["way 2"]).seats[1].asks_for == []


def test_being_asked_can_be_kept_for_every_month():
    match = press(press(last_turn(), 1, ask_me="way"), 1, action="keep_orders")
    assert "asked for your steps every month" in page(play_each(match, ["end", "way 2"]), 1)


def test_a_plan_for_a_shortage_gives_up_no_more_than_it_must():
    match = last_turn(month=3, rice=2, houses=THREE_CARDS)
    assert "You will be short of rice" in page(match, 1)
    match = play_each(rank(match, 1, "unfed engraver", "unfed sawyer"), ["end"])
    assert (match.load().month, list(match.load().cards(1))) == (4, ["A1", "C1"])
    assert "As you planned, you gave up your Engraver after March." in page(match, 1)
    assert match.seats[1].orders == []


def test_a_closing_is_still_news_to_someone_whose_plan_was_played_in_it():
    match = last_turn(month=3, rice=2, houses=THREE_CARDS, queue=(1, 0))
    match = rank(play_each(match, ["end"]), 1, "unfed engraver")
    while match.load().month == 3:
        match = play_each(match, IKI.legal_moves(match.load())[:1])
    assert 'class="story fresh"' in page(match, 1)


def test_half_a_plan_for_a_shortage_is_not_played_even_once_it_would_do():
    match = last_turn(month=3, rice=1, houses=THREE_CARDS)
    match = play_each(rank(match, 1, "unfed engraver"), ["end"])
    assert "Your plan (Engraver) could not be used. You must give up more" in page(match, 1)
    match = play_each(match, ["house A1"])
    assert (match.to_move, list(match.load().cards(1))) == (1, ["B1", "C1"])


def test_a_plan_for_a_shortage_that_never_came_lapses_even_if_others_repeat():
    match = press(last_turn(month=3, houses=THREE_CARDS), 1, action="keep_orders")
    match = play_each(rank(match, 1, "unfed sawyer", "way 2"), ["end"])
    assert (len(match.load().cards(1)), match.seats[1].orders) == (3, ["way 2"])


def test_clearing_a_plan_that_has_just_been_played_says_so():
    match = rank(last_turn(), 1, "way 1")
    play_each(match, ["end"])
    with pytest.raises(TooLate, match="has already been made"):
        press(match, 1, clear_plan="way")


@pytest.mark.parametrize("changes", [{"clock": LIVE}, {"month": 12}])
def test_no_steps_are_planned_in_a_live_match_or_for_new_year(changes):
    match = last_turn(**changes)
    assert "planning" not in page(match, 1)
    with pytest.raises(Invalid):
        rank(match, 1, "way 1")


def test_a_turn_that_comes_straight_back_brings_no_notice_unless_it_is_left(time):
    match = play_each(rank(rank(last_turn(), 1, "way 1"), 2, "way 2"), ["end"])
    assert (match.to_move, notices()) == (0, [])
    assert "Next match" not in page(match, 0)
    time.passes(timedelta(minutes=16))
    sweep_matches()
    ((player, sentence),) = notices()
    assert player == match.waiting_for
    assert sentence.startswith("Your turn against")


def play_out(monkeypatch, habit):
    """Return a simulated match's tally and hand-overs, which are its notices of a turn."""
    told = []
    monkeypatch.setattr(notifications, "your_turn", told.append)
    tally = simulation.play([habit] * 4, Random(1))
    hand_overs = sum(tally[cause] for cause in simulation.CAUSES)
    assert len(told) == hand_overs
    match = Match.objects.get()
    assert replay.state_after(match, match.steps).history == match.load().history
    return tally, hand_overs


def test_four_who_follow_the_page_hand_over_at_most_60_times(monkeypatch):
    _, hand_overs = play_out(monkeypatch, simulation.FOLLOWS_THE_PAGE)
    assert hand_overs <= 60


def test_plans_that_are_too_short_fail_and_cost_hand_overs(monkeypatch):
    tally, hand_overs = play_out(monkeypatch, simulation.Habit(most_ranked=1))
    assert tally["plans that failed"]
    assert hand_overs > 60
