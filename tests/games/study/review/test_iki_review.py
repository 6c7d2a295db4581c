"""IKI's review, from asking for it to reading it."""

import html
import re
from random import Random
from unittest import mock

import pytest
from celery.canvas import Signature
from django.urls import reverse
from django.utils import timezone

from games.boards.iki import advice as words
from games.boards.iki import text
from games.matches import replay
from games.matches import services as matches
from games.matches.models import Match, Move, Seat
from games.matches.terms import Terms
from games.rules.iki import advice, dealing, review
from games.rules.iki.board import HOUSES
from games.rules.iki.motives import Motive, Why
from games.rules.iki.review import Loss, SeatReview, Sources
from games.rules.iki.state import Asked
from games.study.review import services, tasks
from games.study.review.iki import services as iki
from games.study.review.iki.turns import ShownTurn
from games.study.review.iki.verdict import Verdict
from games.study.review.models import TRIES, Review
from okiya_site.celery import app
from okiya_site.common.rate_limits import Limit
from tests import factories
from tests.factories import SLOW, fresh
from tests.games.matches.test_stand_ins import do, until
from tests.games.rules.iki.tables import IKI, random_match
from tests.games.rules.iki.test_review import DECK, table
from tests.games.rules.iki.test_stored_match import STORED, stored

pytestmark = pytest.mark.usefixtures("time")
HTMX = {"HX-Request": "true"}


def begun(*players, month=3):
    """The weakest bot has played every seat until then, with the first release's deck."""
    with (
        mock.patch.object(type(IKI), "deck", DECK),
        mock.patch.object(matches.moves, "chance", Random(1)),
    ):
        match = matches.start(terms=Terms("iki", {}, SLOW, rated=False), players=players)
    return until(match, lambda m: not m.is_playing or m.load().month == month)


@pytest.fixture
def resigned(maple, iris):
    return do(matches.resign, begun(maple, iris), 0)


def address(match, name="iki_review"):
    return reverse(name, args=[match.pk])


def ask(client, match):
    return client.post(address(match, "ask_iki_review"), headers=HTMX)


def reviewed(match):
    iki.ask(fresh(match), "someone")
    for _ in match.seats:
        services.review_match(match.pk)
    return iki.seats_of(match, Review.objects.get(match=match))


def read(client, place):
    body = client.get(place).text.partition("<main")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def test_a_whole_match_is_explained_to_its_loser(as_, maple):
    match = begun(maple, factories.bot("Kozo"), month=None)
    own, bots = reviewed(match)
    assert [sum(own.sources), sum(bots.sources)] == list(match.load().history[-1])
    assert (len(own.differences), bots.judged) == (3, 0)

    client, gap = as_(maple), sum(own.sources) - sum(bots.sources)
    assert f'href="{address(match)}"' in client.get(match.get_absolute_url()).text
    page = read(client, address(match))
    assert re.search(rf"You finished {abs(gap)} points? (behind|ahead of) Kozo\.", page)
    assert "is an estimate" in page
    assert page.count("You chose") == len(re.findall(r"Banto would [^.]+, because", page)) == 3
    assert not re.search(r"\b[A-D][1-4]\b", page)
    assert "A bot’s turns are not reviewed." in read(client, f"{address(match)}?seat=1")

    markup = client.get(address(match)).text
    ids = re.findall(r' id="([^"]+)"', markup)
    assert (markup.count('class="street '), len(ids)) == (3, len(set(ids)))
    shown = [int(step) for step in re.findall(r'id="step-(\d+)"', markup)]
    assert shown == sorted(each.step for each in own.differences)
    assert f"You {sum(own.sources)} Kozo" in page
    for difference in own.differences:
        link = f"{match.get_absolute_url()}?step={difference.step}"
        assert f'href="{link}"' in markup
        state = replay.state_after(match, difference.step)
        told = words.contrast(state, difference.played, difference.advice).advised
        assert told in page
        assert told in read(client, link)
        assert "Banto would" not in read(client, f"{link}000")


def test_many_ask_and_a_worker_reviews_each_seat_once(
    as_, client, maple, iris, resigned, monkeypatch, django_capture_on_commit_callbacks
):
    queue, seats = [], []
    monkeypatch.setattr(Signature, "delay", lambda task: queue.append(task))
    monkeypatch.setattr(iki, "review_seat", lambda *a: seats.append(a[2]) or review.review_seat(*a))
    assert "hx-post" in client.get(address(resigned)).text
    assert not Review.objects.exists()
    with django_capture_on_commit_callbacks(execute=True):
        for asker in as_(maple), as_(iris), client:
            assert "Reviewing the match" in ask(asker, resigned).text
    assert (len(queue), seats) == (1, [])
    assert app.amqp.router.route({}, queue[0].task)["queue"].name == "solver"

    while queue:
        assert client.get(address(resigned), headers=HTMX).status_code == 204
        with django_capture_on_commit_callbacks(execute=True):
            tasks.review_match(*queue.pop().args)
    tasks.review_match(resigned.pk)
    assert "Where the points came from" in ask(client, resigned).text
    assert seats == [0, 1]


def test_a_killed_workers_seat_is_done_again_and_the_others_are_kept(resigned, time):
    iki.ask(resigned, "someone")
    tasks.sweep_reviews()
    with mock.patch.object(iki, "review_seat", side_effect=SystemExit), pytest.raises(SystemExit):
        tasks.review_match(resigned.pk)
    tasks.sweep_reviews()
    assert len(Review.objects.get().games) == 1
    time.passes(services.PATIENCE)
    tasks.sweep_reviews()
    assert (len(Review.objects.get().games), Review.objects.get().is_waiting) == (2, False)


def test_a_worker_that_outlasts_its_claim_undoes_nothing(resigned, time, monkeypatch):
    def slowly(*arguments):
        monkeypatch.setattr(iki, "review_seat", review.review_seat)
        time.passes(services.PATIENCE)
        reviewed(resigned)
        return review.review_seat(*arguments)

    monkeypatch.setattr(iki, "review_seat", slowly)
    iki.ask(resigned, "someone")
    tasks.review_match(resigned.pk)
    assert (len(Review.objects.get().games), Review.objects.get().is_waiting) == (2, False)


def test_a_review_that_keeps_failing_is_given_up(client, resigned, time):
    iki.ask(resigned, "someone")
    Move.objects.filter(number=1).update(text="nonsense")
    for _ in range(TRIES + 1):
        tasks.sweep_reviews()
        time.passes(services.PATIENCE)
    assert "could not be reviewed" in client.get(address(resigned), headers=HTMX).text


def test_only_new_reviews_count_against_the_limit(as_, maple, iris, resigned, monkeypatch):
    monkeypatch.setattr(iki, "NEW_REVIEWS", Limit("iki-reviews", times=1, seconds=60))
    other = do(matches.resign, begun(maple, iris, month=2), 0)
    for _ in range(2):
        assert "Reviewing the match" in ask(as_(maple), resigned).text
    refused = ask(as_(maple), other).text
    assert "many reviews" in refused
    assert "hx-post" not in refused  # or the page would ask again at once
    assert Review.objects.count() == 1
    assert "Reviewing the match" in ask(as_(iris), other).text


def test_a_running_match_a_short_one_and_okiya_have_none(client, maple, iris):
    short = do(matches.abort, begun(maple, iris, month=1), 0)
    for match, why in (begun(maple, iris), "once it is over"), (short, "nothing to review"):
        assert address(match) not in client.get(match.get_absolute_url()).text
        assert why in client.get(address(match), follow=True).text
        assert why in ask(client, match).text
    assert not Review.objects.exists()
    assert client.get(address(factories.match(maple, iris))).status_code == 404


def test_without_scripts_a_button_asks_and_the_page_reloads(client, resigned):
    page = client.post(f"{address(resigned, 'ask_iki_review')}?seat=1", follow=True)
    assert page.redirect_chain == [(f"{address(resigned)}?seat=1", 302)]
    assert 'http-equiv="refresh"' in page.text


def test_a_resignation_is_given_as_the_reason(as_, client, maple, resigned):
    assert "see why you lost" in as_(maple).get(resigned.get_absolute_url()).text
    reviewed(resigned)
    page = read(as_(maple), address(resigned))
    assert "You lost by leaving the match." in page
    assert "The match stopped early, in March" in page
    assert "maple left the match" in read(client, f"{address(resigned)}?seat=1")
    for seat in "0", "9", "x":
        assert "maple lost by leaving" in read(client, f"{address(resigned)}?seat={seat}")


def test_whoever_missed_the_draft_is_not_told_that_they_lost(as_, maple, iris, pine):
    match = do(matches.back_out, begun(maple, iris, pine, month=1), 0)
    match = do(matches.resign, until(match, lambda m: m.load().month == 2), 1)
    reviewed(match)
    page = read(as_(maple), address(match))
    assert "You did not play, and a bot took your seat." in page
    assert "lost by leaving" not in page
    assert "maple did not play" in read(as_(iris), f"{address(match)}?seat=0")


def test_an_abandoned_or_annulled_match_has_a_leader_but_no_winner(client, maple, iris, resigned):
    abandoned = do(matches.offer_draw, do(matches.offer_draw, begun(maple, iris), 0), 1)
    assert abandoned.ending == "abandoned"
    Match.objects.filter(pk=resigned.pk).update(annulled_at=timezone.now())
    for match, remark in (abandoned, "stopped early"), (resigned, "was annulled"):
        reviewed(match)
        page = read(client, address(match))
        assert remark in page
        assert "by leaving" not in page


def test_a_stand_ins_turns_are_not_held_against_the_leaver(as_, maple, iris, pine):
    match = do(matches.resign, begun(maple, iris, pine, month=2), 0)
    left_at = match.steps
    match = do(matches.resign, until(match, lambda m: m.load().month == 4), 1)
    leaver, *stayers = reviewed(match)
    assert 0 < leaver.judged <= 3 < min(each.judged for each in stayers)
    assert all(each.step < left_at for each in leaver.differences)
    assert "a bot played in this seat are left out" in read(as_(maple), address(match))


def test_a_match_of_the_first_release_keeps_its_deck_and_skips_its_undos(client):
    players = [factories.person() for _ in stored("start")["players"]]
    match = matches.start(terms=Terms("iki", {}, SLOW, rated=False), players=players)

    moves = [STORED["moves"][0], "undo", *STORED["moves"]]
    Move.objects.bulk_create(
        Move(match=match, number=number, text=move, played_at=match.started_at)
        for number, move in enumerate(moves, 1)
    )
    Match.objects.update(
        setup=stored("start"),
        state=stored("end"),
        steps=len(moves),
        status="finished",
        to_move=None,
    )
    Seat.objects.filter(number=0).update(left_by="resignation", left_as=1)
    match = fresh(match)
    seats = reviewed(match)
    assert [sum(each.sources) for each in seats] == stored("end")["history"][-1]
    for number, each in enumerate(seats):
        assert [replay.state_after(match, d.step).seat for d in each.differences] == [number] * 3
    assert "did not record which" in read(client, address(match))


def test_the_street_marks_where_each_turn_went(resigned):
    state = table(Asked.MOVE, month=3, square=1, houses={"B1": "sawyer"}, mon=9, sandals=1)
    better = advice.Advice(("square 2", "shop 1", "end"), Motive(Why.RICE))
    difference = review.Difference(0, ("square 3", "visit B1", "end"), better, 4)
    street = ShownTurn(resigned, state, difference, is_own=True).street
    assert re.findall(r"at-(\w+)[^>]*> <button data-(\w+)", street) == [
        ("2", "advised"),
        ("3", "played"),
        ("B1", "played"),
    ]


def test_two_turns_are_told_by_where_they_differ_and_with_no_second_count_of_points():
    state = table(Asked.MOVE, month=3, square=3, mon=20, sandals=1)
    pipe, pouch = (offer.ware.name for offer in dealing.offers(state, 4))
    motive = Motive(Why.POINTS, 7, source="tobacco")

    def told(played, advised):
        played, advised = (("square 4", *deals, "end") for deals in (played, advised))
        return words.contrast(state, played, advice.Advice(advised, motive))

    because = "because that scores more from tobacco."
    assert told(["shop 1"], ["shop 2"]) == (
        f"buy the {pipe}",
        f"Banto would instead buy the {pouch}, {because}",
    )
    assert told([], ["shop 2"]) == (
        "walk to the Tobacco shop",
        f"Banto would also buy the {pouch}, {because}",
    )
    assert told(["shop 1"], []) == (f"buy the {pipe}", f"Banto would leave that out, {because}")


def test_a_seasons_two_fish_are_told_apart():
    state = table(Asked.DEAL, month=3, square=7, mon=20)
    better = advice.Advice(("shop 2", "end"), Motive(Why.POINTS, 2, source="fish"))
    played, advised = words.contrast(state, ("shop 1", "end"), better)
    assert played.startswith("buy the cheap ")
    assert advised.startswith("Banto would instead buy the expensive ")


def test_the_verdict_names_the_widest_gaps_and_the_damage():
    def seat(losses=(), **points):
        return SeatReview(Sources(**dict.fromkeys(Sources._fields, 1) | points), losses, 0, [])

    loser = seat([Loss(False, 3, ["a"], 7), Loss(False, 6, ["b"], 2)], salaries=6)
    winner = seat(buildings=23, fish=15, tobacco=13)
    lost = Verdict(None, "Aki", loser, winner)
    assert (lost.headline, lost.cause, lost.damage) == (
        "You finished 43 points behind Aki.",
        "Aki gained most by putting up buildings (23 points to 1) "
        "and by buying fish (15 points to 1).",
        "Running out of rice cost you about 9 points.",
    )
    won = Verdict("Aki", "Ben", seat(fish=15, types=4), seat())
    assert (won.headline, won.cause, won.damage) == (
        "Aki finished 17 points ahead of Ben.",
        "Aki gained most by buying fish (15 points to 1).",
        "",
    )
    level = Verdict(None, "Aki", seat(), seat())
    assert (level.headline, level.cause) == ("You finished with the same score as Aki.", "")


def test_any_turn_and_motive_has_words_and_each_house_its_own():
    assert len(set(map(text.house_name, HOUSES))) == len(HOUSES)
    for seed in range(8):
        states, moves = random_match(4, seed)
        for turn in review.turns(states, list(enumerate(moves, 1))):
            same = advice.Advice(turn.moves, Motive(Why.OUTLOOK))
            told = " ".join(words.contrast(turn.state, turn.moves, same))
            assert not re.search(r"%|\b[A-D][1-4]\b", told)
    card = states[0].starters[0].key
    told = {words.hint(states[0], advice.Advice(("end",), Motive(why, 2, card))) for why in Why}
    assert len(told) == len(Why)
