"""What IKI's log says, read from the rendered pages."""

import html
import json
import re
from collections import Counter
from datetime import timedelta
from itertools import count, pairwise
from random import Random
from unittest import mock

import pytest
from django.urls import reverse

from games.boards import thumbnails
from games.boards.iki.attendance import Attendance
from games.boards.iki.log import Log
from games.boards.iki.news import OF_A_CLOSING, Latest
from games.boards.iki.story import story
from games.matches import services
from games.matches.models import Match, Seat
from games.matches.rendering import Display
from games.matches.tasks import sweep_matches
from games.matches.terms import Terms
from games.rules.iki.deck_file import stored_deck
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked
from tests import factories
from tests.factories import SLOW, fresh, play_each
from tests.games.boards.test_iki_board import IKI, Sitting
from tests.games.matches.test_stand_ins import do, step, table, until
from tests.games.rules.iki.tables import random_match
from tests.games.rules.iki.test_stored_match import STORED, stored

pytestmark = pytest.mark.django_db

AMOUNT = r"(\d+) (IKI|mon|rice|sandal|lumber|koban|fire)(?:s|fighting)?\b"
AMOUNTS = rf"{AMOUNT}(?:(?:, | and ){AMOUNT})*"
COSTS, GAINS = "paying|paid", "gaining|took|earned|scored|started with"


def lines(markup):
    return re.findall(r"<li[^>]*><svg.*?</svg><span>(.*?)</span></li>", html.unescape(markup))


def whole_year(client, match):
    return client.get(reverse("iki_log", args=[match.pk])).text


def page(match, seat=None, at=None):
    viewer = None if seat is None else match.seats[seat].player_id
    return html.unescape(Display(fresh(match), viewer, at).render())


def between(markup, start, stop):
    return markup[markup.index(start) :].partition(stop)[0]


def dock(markup):
    return between(markup, '<section class="dock', "</section>")


def news(markup):
    return between(markup, '<div id="news"', "</section>")


def add_up(told, names):
    """Each player's goods, as a reader would count them. An amount that is unclear fails."""
    held = {name: Counter() for name in names}
    for line in told:
        subject = re.match(r"\w+", line)[0]
        if final := re.fullmatch(r"\w+ finished with (\d+) IKI\.", line):
            assert held[subject]["iki"] == int(final[1])
            continue
        phrase = rf"\b({COSTS}|{GAINS}) ({AMOUNTS})"
        assert not re.search(AMOUNT, re.sub(phrase, "", line)), line
        for verb, amounts, *_groups in re.findall(phrase, line):
            for number, good in re.findall(AMOUNT, amounts):
                for name in names if subject == "Everyone" else [subject]:
                    held[name][good.lower()] += int(number) * (-1 if verb in COSTS else 1)
    return [{good: n for good, n in held[name].items() if n} for name in names]


def holdings(state):
    scored = zip(state.players, IKI.scores(state), strict=True)
    amounts = (player.goods._replace(iki=iki).amounts() for player, iki in scored)
    return [{good.removesuffix("s"): n for good, n in each.items()} for each in amounts]


def check_adds_up(client, sitting):
    names = [player.username for player in sitting.players]
    while True:
        is_over = sitting.state.asked is Asked.OVER
        if is_over or len(sitting.moves) % 60 == 0:
            told = lines(whole_year(client, sitting.stored()))
            assert add_up(told, names) == holdings(sitting.state)
        if is_over:
            assert not re.search(r"\b[A-D][1-4]\b|nothing|%", " ".join(told))
            return told
        sitting.play()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_lines_add_up_to_everyones_goods_and_points(client, seats, seed):
    check_adds_up(client, Sitting(seats, seed))


def test_they_add_up_with_a_deck_that_gives_more_fire_power_than_can_be_held(client):
    deck = json.loads(STORED["deck"])
    deck["numbers"]["pipe_fire"] = 4
    for card in deck["cards"].values():
        card["bonus"] = {"fire": 3, "rice": 1}
    with mock.patch.object(type(IKI), "deck", stored_deck(json.dumps(deck))):
        told = check_adds_up(client, Sitting(3))
    assert any("gaining 1 rice and 1 firefighting." in line for line in told)
    assert any("Firefighting cannot go above 10." in line for line in told)


def test_a_match_of_the_first_release_adds_up_and_reads_in_plain_words(client):
    players = [factories.person(name) for name in ("Hana", "Kenji", "Mio")]
    match = services.start(terms=Terms("iki", {}, SLOW, rated=False), players=players)
    Match.objects.filter(pk=match.pk).update(state=stored("end"))
    markup = whole_year(client, match)
    told = lines(markup)
    assert add_up(told, ["Hana", "Kenji", "Mio"]) == holdings(IKI.load(stored("end")))
    assert told[:2] == [
        "Everyone started with 8 mon, 1 rice and 1 sandal.",
        "Kenji began with the Boiled Egg Peddler in the end house by the Fire tower.",
    ]
    assert re.search(r'data-houses="B1"><svg.*?</svg><span>Kenji began', markup)
    assert any(" used their own " in line for line in told)
    assert not any(re.match(r"(\w+) used \1’s", line) for line in told)


def test_okiya_has_no_such_page(client):
    match = factories.match(factories.person(), factories.person())
    assert client.get(reverse("iki_log", args=[match.pk])).status_code == 404


def test_news_has_a_heading_for_each_month_and_a_link_to_where_it_began():
    sitting = Sitting(3).until(lambda state: state.month == 3 and state.asked is Asked.DEAL)
    seat = sitting.state.seat
    # So that this turn is their last in March, they are given rice for the closing.
    sitting.state = sitting.state.with_player(seat, goods=Goods(rice=4))
    link = f"?turn={sitting.state.turn + 1}"
    sitting.play("end")
    sitting.until(lambda state: state.month == 4 and state.asked is not Asked.WAY)
    march, april = news(sitting.frame(seat)).split("<h4>April</h4>")
    assert f'href="{link}"' in march
    assert "<h4>March</h4>" in march
    assert "The season ended with payday." in march
    assert " chose " not in march
    assert sum(" chose " in line for line in lines(april)) == 3


def test_choices_are_marked_as_unconfirmed_until_they_stand():
    match = until(table(2), lambda m: m.load().asked is Asked.ACTION)
    mover, rival = match.mover, 1 - match.to_move
    match = play_each(match, ["income"])
    took, at = f"{mover} took 4 mon as income.", match.steps
    before, after = page(match, rival).split(f"{mover} has not confirmed this:")
    assert (took in lines(before), took in lines(after)) == (False, True)
    assert f"Not confirmed yet: {took}" in dock(before)
    assert "Not confirmed yet" in thumbnails.of_match(match).last_move

    match = until(match, lambda m: m.to_move == rival)
    for shown in page(match, rival), page(match, rival, at):
        assert took in lines(shown)
        assert "confirmed" not in shown


def test_a_resignation_is_told_and_only_the_bots_moves_are_named_as_its_own(client):
    match = until(table(3), lambda m: m.load().asked is Asked.ACTION)
    leaver, stayer = match.mover, (match.to_move + 1) % 3
    match = play_each(match, ["income"])
    own_step = match.steps
    match = do(services.resign, match, leaver.number)
    notice = f"{leaver} resigned. A bot took over their seat."
    assert notice in dock(page(match, stayer))

    match = step(match)
    assert notice in lines(news(page(match, stayer)))
    assert "resigned" not in page(match, stayer, own_step)
    assert "Bot plays" not in page(match, stayer, own_step)
    told = lines(whole_year(client, until(match, lambda m: m.load().month == 3)))
    earlier, later = told[: told.index(notice)], told[told.index(notice) + 1 :]
    assert f"{leaver} took 4 mon as income." in earlier
    assert not any("stand-in" in line for line in earlier)
    assert any(line.startswith(f"{leaver}’s stand-in bot chose") for line in later)
    assert not any(re.match(rf"{leaver} (chose|hired|used)", line) for line in later)


def test_a_resignation_that_ends_the_match_promises_no_bot(client, as_):
    match = table(2)
    leaver = match.seats[0]
    assert "The match will end" in as_(leaver.player).get(match.get_absolute_url()).text
    match = do(services.resign, match, 0)
    assert lines(whole_year(client, match))[-1] == f"{leaver} resigned."


@pytest.mark.parametrize(("people", "bots"), [(3, 0), (2, 1)])
def test_the_resign_dialog_says_that_a_bot_plays_on(as_, people, bots):
    match = table(people, bots)
    shown = as_(match.seats[0].player).get(match.get_absolute_url())
    assert "A bot will take your seat" in shown.text


def test_a_leaver_of_the_first_release_is_told_of_without_a_date():
    match = table(3)
    Seat.objects.filter(match=match, number=0).update(left_by="resignation", left_as=1)
    shown = page(match, 1)
    assert f"{match.seats[0]} resigned. A bot took over their seat. The log does not" in shown


def test_a_missed_turn_is_a_bots_and_is_news_to_its_player(time, monkeypatch):
    # In some deals the next player can afford nothing, and their income becomes the last move.
    monkeypatch.setattr(services.moves, "chance", Random(1))
    match = until(table(3), lambda m: m.load().month == 2 and m.load().asked is Asked.ACTION)
    late = match.mover
    time.passes(timedelta(days=3))
    sweep_matches()
    assert "The log does not say" not in page(match, late.number)
    shown = page(step(match), late.number)
    assert "You missed a deadline in February, so a bot played for you." in dock(shown)
    assert f"{late}’s stand-in bot walked" in news(shown)
    assert f"{late} chose" in news(shown)
    assert f"{late}’s stand-in bot" in thumbnails.of_match(fresh(match)).last_move


def test_choices_that_a_stand_in_only_confirmed_stay_the_players_own(client):
    match = until(table(3), lambda m: m.load().asked is Asked.ACTION)
    leaver, match = match.mover, play_each(match, ["income"])
    while "end" not in (legal := IKI.legal_moves(match.load())):
        match = play_each(match, legal[:1])
    match = do(services.resign, match, leaver.number)
    services.play_for_bot(match_id=match.pk, version=match.version, moves=["end"])
    assert f": {leaver} walked" in thumbnails.of_match(fresh(match)).last_move
    assert "stand-in" not in whole_year(client, match)


def played(states, moves):
    """A stored match that has made these moves from the first of these states."""
    players = [factories.person() for _ in states[0].players]
    with mock.patch.object(IKI, "set_up", return_value=states[0]):
        match = services.start(terms=Terms("iki", {}, SLOW, rated=False), players=players)
    return play_each(match, moves)


def test_a_turn_with_no_choices_is_told_and_hides_nothing_before_it():
    for seed in count():
        states, moves = random_match(2, seed)
        jumps = [n for n in range(len(moves)) if states[n + 1].turn > states[n].turn + 1]
        if jumps:
            break
    before, after = states[jumps[0] : jumps[0] + 2]
    seat = next(e.seat for e in after.log[len(before.log) + 1 :] if e.kind is Kind.END)
    match = played(states, moves[: jumps[0] + 1])
    shown, name = page(match, seat), match.seats[seat]
    assert "had no choices, so it was played for you." in dock(shown)
    told = lines(news(shown))
    forced = told.index(f"{name} had no choice to make, so that turn was played for them.")
    assert any(line.startswith(f"{name} chose") for line in told[:forced])
    assert f"{name} took 4 mon as income." in told[:forced]


@pytest.mark.parametrize("sandals", [0, 1])
def test_a_walk_is_explained_if_there_was_no_other(sandals):
    sitting = Sitting(2).until(lambda state: state.asked is Asked.WAY)
    sitting.play("way 2")
    sitting.play("way 3")
    seat, goods = sitting.state.seat, sitting.state.mover.goods
    sitting.state = sitting.state.with_player(seat, goods=goods._replace(sandals=sandals))
    for move in ["income", "square 2"][: 1 + sandals]:
        sitting.play(move)
    explained = "You had no sandal to go further, so you walked 2 steps."
    assert (explained in dock(sitting.frame(seat))) == (not sandals)


def test_a_replay_sums_up_a_whole_closing():
    sitting = Sitting(4, seed=2).until(lambda s: any(e.kind is Kind.CLOSING for e in s.log))
    month = next(event.month for event in sitting.state.log if event.kind is Kind.CLOSING)
    sitting.until(lambda state: state.month > month)
    at, log = len(sitting.moves), [event for event in sitting.state.log if event.month == month]
    sitting.play()
    shown = dock(sitting.frame(0, at))
    for event in log:
        name = sitting.players[event.seat or 0].username
        if event.kind is Kind.SALARY:
            assert f"{name} earned" in shown
        elif event.kind is Kind.FEED and event.paid.rice:
            assert shown.count(f"{name} paid {event.paid.rice} rice to feed") == 1


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_step_of_a_replay_tells_what_it_added_to_the_log(seats):
    states, _moves = random_match(seats, seed=seats)
    names, attendance = (
        ("Hana", "Kenji", "Mio", "Ren")[:seats],
        Attendance((), ((),) * 4, (), (), ()),
    )
    for before, after in pairwise(states):
        log = Log(after, names, attendance, stood=True)
        words = Latest.of(log).words(story(log))
        for entry in log.entries(len(before.log)):
            if entry.event.kind in (Kind.CLOSING, Kind.FEED):
                assert story(log).summary in words
            elif entry.event.kind not in OF_A_CLOSING:
                assert all(line.words in words for line in entry.lines(names, after.deck))
