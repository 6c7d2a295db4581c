"""IKI's hints: who gets one, who works it out, and what it says."""

import html
import re
from functools import cache

import pytest
from celery.canvas import Signature
from django.urls import reverse

from games.boards.iki import advice as words
from games.matches import services as matches
from games.matches.models import Match
from games.rules.iki import advice
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked, ForHire
from games.study.practice import iki_hints, tasks
from games.study.practice.models import IkiHint
from okiya_site.celery import app
from okiya_site.common.rate_limits import Limit
from okiya_site.common.refusals import NotYours
from tests import factories
from tests.factories import fresh, play_each
from tests.games.matches.test_stand_ins import do, until
from tests.games.rules.iki import test_review
from tests.games.rules.iki.tables import IKI, play, random_match
from tests.games.study.review.test_iki_review import HTMX, begun

pytestmark = pytest.mark.usefixtures("time")


def is_persons_turn(match):
    return not match.is_bots_turn


def turn_of(player, *others):
    match = begun(player, *others, factories.bot("Kozo"), month=2)
    return until(match, lambda match: match.waiting_for_id == player.pk)


@pytest.fixture
def match(maple):
    return turn_of(maple)


@pytest.fixture
def queue(monkeypatch):
    sent = []
    monkeypatch.setattr(Signature, "delay", lambda task: sent.append(task))
    return sent


@pytest.fixture
def ask(as_, maple, queue, django_capture_on_commit_callbacks):
    browser_of = cache(as_)

    def ask(match, player=maple, headers=HTMX, **fields):
        address, fields = reverse("hint", args=[match.pk]), {"version": match.version} | fields
        with django_capture_on_commit_callbacks(execute=True):
            return browser_of(player).post(address, fields, headers=headers, follow=True)

    return ask


def work(queue):
    while queue:
        tasks.find_iki_hint(*queue.pop(0).args)


def moves_in(response):
    return html.unescape(re.search(r'data-hint-moves="([^"]+)"', response.text)[1]).split("|")


def has_button(client, match):
    return 'id="ask-hint"' in client.get(match.get_absolute_url()).text


def test_a_worker_finds_it_once_and_the_match_becomes_practice(as_, maple, match, ask, queue):
    assert has_button(as_(maple), match)
    for _ in range(2):
        assert "The strongest bot is thinking" in ask(match).text
    assert ask(match, is_waiting="true").status_code == 204
    [task] = queue
    assert app.amqp.router.route({}, task.task)["queue"].name == "solver"
    assert IkiHint.objects.get().advice is None

    work(queue)
    assert moves_in(ask(match, is_waiting="true")) == list(advice.hint(match.load()).moves)
    assert (queue, fresh(match).assisted) == ([], True)


def test_only_the_first_hint_says_that_the_match_is_now_practice(match, ask, queue):
    for is_first in True, False:
        ask(match)
        ask(fresh(match))
        work(queue)
        answer = ask(match, is_waiting="true")
        assert ("this is a practice game" in answer.text) is is_first
        match = until(play_each(match, moves_in(answer)), is_persons_turn)


def test_hints_can_play_a_season(match, ask, queue):
    while match.load().month < 4:
        ask(match)
        work(queue)
        match = until(play_each(match, moves_in(ask(match))), is_persons_turn)
    assert IkiHint.objects.count() == 1


def test_a_position_that_has_moved_on_gets_none(match, ask, queue):
    ask(match)
    work(queue)
    later = until(play_each(match, moves_in(ask(match))), is_persons_turn)
    for version in match.version, "", "x", 10**30:
        assert "The board has changed" in ask(later, version=version).text
    assert "The strongest bot is thinking" in ask(later).text


def test_a_search_that_is_overtaken_is_thrown_away(match, ask, queue, monkeypatch):
    search = advice.stored_hint

    def overtaken(seen):
        moved = play_each(match, IKI.legal_moves(match.load())[:1])
        ask(until(moved, is_persons_turn))
        return search(seen)

    ask(match)
    monkeypatch.setattr(advice, "stored_hint", overtaken)
    tasks.find_iki_hint(*queue.pop().args)
    stored = IkiHint.objects.get()
    assert (stored.version, stored.advice) == (fresh(match).version, None)


def test_a_lost_task_is_sent_again(match, ask, queue, time):
    ask(match)
    queue.clear()
    time.passes(iki_hints.PATIENCE)
    ask(match, is_waiting="true")
    work(queue)
    assert moves_in(ask(match))


def test_it_is_refused_when_rated_or_with_another_person_even_one_who_left(
    as_, maple, iris, match, ask, queue
):
    Match.objects.update(rated=True)
    deserted = do(matches.resign, turn_of(maple, iris), 1)
    for each in match, turn_of(maple, iris), deserted:
        assert not has_button(as_(maple), each)
        assert "only in casual matches against bots" in ask(each).text
    assert (queue, Match.objects.filter(assisted=True).count()) == ([], 0)


def test_it_is_refused_to_onlookers_out_of_turn_and_after_the_end(as_, maple, iris, match, ask):
    assert not has_button(as_(iris), match)
    assert "not playing in this match" in ask(match, iris).text
    bots_turn = until(match, lambda match: match.bot_due_at)
    assert not has_button(as_(maple), bots_turn)
    assert "not your turn" in ask(bots_turn).text
    assert "not playing in this match" in ask(do(matches.resign, match, 0)).text
    assert not IkiHint.objects.exists()


def test_there_are_still_no_take_backs_which_would_show_the_cards_to_come(maple, match):
    with pytest.raises(NotYours):
        matches.take_back(match_id=match.pk, player_id=maple.pk)


def test_searches_are_limited_but_waiting_for_one_is_not(maple, match, ask, monkeypatch):
    monkeypatch.setattr(iki_hints, "SEARCHES", Limit("iki-hints", times=1, seconds=60))
    for _ in range(3):
        assert "The strongest bot is thinking" in ask(match).text
    assert "Too many hints" in ask(turn_of(maple)).text


def test_without_scripts_the_second_press_gives_it(match, ask, queue):
    assert "Press Hint again" in ask(match, headers={}).text
    work(queue)
    assert "The strongest bot would choose" in ask(match, headers={}).text


def test_every_kind_of_question_gets_one_sentence_and_moves_that_can_be_played():
    asked = {
        (state.asked, state.month == 13): state
        for seed in range(12)
        for state in random_match(2 + seed % 3, seed)[0][:-1]
    }
    assert len(asked) >= 12
    for state in asked.values():
        given = advice.hint(state)
        assert play(state, *given.moves).turn > state.turn
        told = words.hint(state, given)
        assert re.fullmatch(r"The strongest bot would [^.%]+, because [^.%]+\.", told)
        assert not re.search(r"\b[A-D][1-4]\b", told)


def test_a_hint_tells_the_hire_or_the_walk_but_not_both():
    houses = {"C3": "sawyer", "D3": "cooper"}
    hungry = test_review.table(
        Asked.MOVE, month=3, square=1, houses=houses, mon=12, sandals=1, fire=10
    )
    assert words.hint(hungry, advice.hint(hungry)) == (
        "The strongest bot would walk to the Rice shop and pay 3 mon for 2 rice, "
        "because then there is enough rice to feed every card when the season ends."
    )
    pool = (ForHire(test_review.DECK.cards["carpenter"]),)
    hiring = hungry.but(asked=Asked.ACTION, pool=pool).trade(0, take=Goods(mon=9))
    given = advice.hint(hiring)
    assert "square 2" in given.moves
    assert "walk" not in words.hint(hiring, given)
