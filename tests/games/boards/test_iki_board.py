import html
import re
from collections import Counter
from random import Random
from unittest import mock

import pytest
from django.utils import translation

from games.boards.iki import text
from games.boards.iki.pictures import picture_of
from games.matches import services
from games.matches.models import Match, Move, Status
from games.matches.rendering import Display, Viewpoint, frames
from games.matches.templatetags import fragments
from games.matches.terms import Terms
from games.rules.game import GAMES
from games.rules.iki.events import Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked
from okiya_site.deflate import deflated
from tests import factories

IKI = GAMES["iki"]
pytestmark = pytest.mark.django_db


class Sitting:
    """A match played at random in memory, and stored only when someone looks at it."""

    def __init__(self, seats, seed=1, clock=factories.LIVE):
        self.chance, self.moves = Random(seed), []
        self.players = [factories.person() for _ in range(seats)]
        with mock.patch.object(services.moves, "chance", Random(seed)):
            terms = Terms("iki", {}, clock, True)
            self.match = services.start(terms=terms, players=self.players)
        self.state = self.match.load()

    def play(self, move=None):
        legal = IKI.legal_moves(self.state)
        self.moves.append(move or self.chance.choice([m for m in legal if m != "end"] or legal))
        self.state = IKI.play(self.state, self.moves[-1])

    def until(self, condition):
        while not condition(self.state):
            self.play()
        return self

    def stored(self):
        match, over = self.match, self.state.asked is Asked.OVER
        Move.objects.bulk_create(
            Move(match=match, number=number, text=move, played_at=match.started_at)
            for number, move in enumerate(self.moves[match.steps :], match.steps + 1)
        )
        match.steps = len(self.moves)
        Match.objects.filter(pk=match.pk).update(state=IKI.dump(self.state), steps=match.steps)
        shown = Match.objects.with_seats().get(pk=match.pk)
        shown.status = Status.FINISHED if over else shown.status
        shown.to_move = self.state.to_move
        return shown

    def frames(self):
        viewpoints = [Viewpoint(player.pk, "en-gb") for player in self.players]
        return frames(self.stored(), viewpoints)

    def frame(self, seat, step=None):
        viewer = None if seat is None else self.players[seat].pk
        return html.unescape(Display(self.stored(), viewer, step).render())


def lit(frame):
    return set(re.findall(r'class="(?:thing|button) can\b[^>]* value="([^"]+)"', frame))


def words_in(frame):
    return re.findall(r">([^<]+)<", frame) + re.findall(r'(?:aria-label|title)="([^"]*)"', frame)


def panel(frame, thing):
    return re.search(rf'<div id="about-{thing}".*?</div>', frame, re.DOTALL)[0]


def check(sitting):
    state = sitting.state
    mine, watched = sitting.frame(state.seat), sitting.frame(None)
    assert lit(mine) == {*IKI.legal_moves(state), *["undo"] * state.can_undo}
    assert 'name="move"' not in watched
    # Whatever is chosen on the street or from the market can be read first, and chosen there.
    readable = re.findall(r'<button id="read-(?!goods)([^"]+)"', mine)
    in_panels = {re.search(r'choose"[^>]* value="([^"]+)"', panel(mine, it))[1] for it in readable}
    assert in_panels == lit(mine[mine.index('<div class="iki-board') :])
    for frame in mine, watched:
        ids = re.findall(r' id="([^"]+)"', frame)
        assert len(ids) == len(set(ids))
        assert " style=" not in frame
        assert set(re.findall(r'popovertarget="([^"]+)"', frame)) <= {*ids, "resign"}
        assert not re.search(r"\b[A-D][1-4]\b", " ".join(words_in(frame)))
        assert len(frame) < 100_000
        for card in state.stacks:
            assert f'card-{card.key}"' not in frame
            assert f">{card.name}<" not in frame


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_kind_of_step_offers_the_legal_moves_and_nothing_hidden(seats):
    sitting, seen = Sitting(seats, seed=seats), set()
    while (state := sitting.state).asked is not Asked.OVER:
        if (kind := (state.asked, state.month // 7)) not in seen or len(sitting.moves) % 40 == 0:
            seen.add(kind)
            check(sitting)
        sitting.play()


def test_a_frame_holds_only_the_address_of_each_picture():
    sitting = Sitting(4).until(lambda state: state.month == 8)
    state, frame = sitting.state, sitting.frame(0)
    shown = *(tenant.card for tenant in state.houses.values()), *(lot.card for lot in state.pool)
    images = re.findall(r'<img class="iki-picture" src="([^"]+)"([^>]*)>', frame)
    assert sorted(address for address, _ in images) == sorted(
        map(picture_of, (*shown, *state.buildings))
    )
    assert {rest for _, rest in images} == {' alt="" width="100" height="100"'}
    assert "<path" not in frame[frame.index('"iki-board') : frame.index('"iki-players')]


def test_a_frame_does_not_depend_on_what_is_hidden():
    sitting = Sitting(3).until(lambda state: state.month == 5)

    def board():
        frame = sitting.frame(sitting.state.seat)
        return frame[frame.index('<div class="iki-board') : frame.index('<div class="iki-players')]

    before, state = board(), sitting.state
    elsewhere = tuple("B" if nagaya == "A" else "A" for nagaya in state.fires)
    sitting.state = state.but(stacks=state.stacks[::-1], fires=elsewhere)
    assert board() == before


def test_what_cannot_be_done_says_why():
    sitting = Sitting(2).until(lambda state: state.asked is Asked.STARTER_HOUSE)
    frame = sitting.frame(sitting.state.seat)
    assert 'id="house-A2" class="thing cannot" popovertarget="about-house-A2"' in frame
    assert "goes in an end house" in panel(frame, "house-A2")


def test_placing_shows_the_nagaya_bonus_and_the_holdings_look_ahead():
    sitting = Sitting(2).until(lambda state: state.asked is Asked.ACTION)
    seat = sitting.state.seat
    (home,) = sitting.state.cards(seat)
    alike = next(
        card for card in IKI.deck.cards.values() if card.season and card.type == "street-merchant"
    )
    sitting.state = sitting.state.but(pool=(sitting.state.pool[0]._replace(card=alike),))
    sitting.play(f"card {alike.key}")
    frame = sitting.frame(seat)
    assert "you would score 4 IKI more each payday" in panel(frame, f"house-{home[0]}2")
    assert "After March you need 1 rice. You will have enough." in frame
    assert f"could burn your {sitting.state.houses[home].card.name}." in frame
    assert "If the game ended now: 3" in frame


def test_an_unconfirmed_turn_says_so_to_its_player_alone():
    sitting = Sitting(2).until(lambda state: state.asked is Asked.DEAL and state.can_undo)
    assert "not over until you confirm" in sitting.frame(sitting.state.seat)
    assert "not over until you confirm" not in sitting.frame(1 - sitting.state.seat)


@pytest.mark.parametrize(
    ("kind", "month", "title"),
    [(Kind.CLOSING, 3, "The March payday"), (Kind.FIRE, 5, "The May fire")],
)
def test_a_fire_or_closing_is_news_until_the_viewer_has_played(kind, month, title):
    sitting = Sitting(3).until(lambda state: any(event.kind is kind for event in state.log))
    seat, news = sitting.state.seat, f'id="story-{month}" class="story fresh"'
    frame = sitting.frame(seat)
    assert title in frame
    assert news in frame
    assert "Since your last turn" in frame
    sitting.until(lambda state: any(e[:3] == (month + 1, seat, Kind.END) for e in state.log))
    assert news not in sitting.frame(seat)


def test_the_end_has_a_sheet_a_chart_and_a_replay_by_month():
    sitting = Sitting(3).until(lambda state: state.asked is Asked.OVER)
    frame = sitting.frame(0)
    totals = re.search(r"Total</th>(.*?)</tr>", frame, re.DOTALL)[1]
    assert tuple(map(int, re.findall(r"\d+", totals))) == IKI.scores(sitting.state)
    assert frame.count("<polyline") == 3
    step = int(re.search(r'id="month-8" href="\?step=(\d+)"', frame)[1])
    assert "Replay: August" in sitting.frame(0, step)
    assert "Replay: July" in sitting.frame(0, step - 1)


def test_a_click_renders_and_sends_little_more_than_it_changed():
    sitting = Sitting(4, seed=4).until(lambda state: state.month == 11)
    sitting.until(lambda state: state.asked is Asked.ACTION)
    # Without a sandal the walk has no choice, and the click would move a pawn too.
    sitting.state = sitting.state.trade(sitting.state.seat, take=Goods(sandals=1))
    before = sitting.frames()
    sitting.play("income")
    with mock.patch.object(fragments.cache, "set", wraps=fragments.cache.set) as kept:
        after = sitting.frames()
    rendered = Counter(call.args[0][0] for call in kept.call_args_list)
    assert rendered["boards/iki/_log_turn.html"] <= 1
    assert rendered["boards/iki/_street.html"] <= 2  # for the mover, and for all the others
    assert "boards/iki/_year.html" not in rendered
    for seat, (earlier, frame) in enumerate(zip(before, after, strict=True)):
        sent = frame.json_since(earlier.digest).encode()
        assert len(deflated(sent, 15)) < 5000
        assert seat == sitting.state.seat or len(sent) < 6000 < len(frame.whole_json) / 8


def test_nothing_rendered_in_one_language_is_shown_in_another():
    sitting = Sitting(2).until(lambda state: state.month == 4)
    english = sitting.frame(0)
    with translation.override("fr"):
        french = sitting.frame(0)
    assert "The March payday" in english
    assert "Bilan de fin mars" in french
    assert not re.search(r"March\b", french)
    assert "April" not in french


def test_words_are_remembered_for_each_language():
    goods = Goods(mon=2, rice=1)
    assert text.sentence(goods) == "2 mon and 1 rice"
    with translation.override("fr"):
        assert text.sentence(goods) == "2 mon et 1 riz"


def test_a_new_name_is_shown_in_all_that_was_rendered_with_the_old_one():
    sitting = Sitting(2).until(lambda state: state.month == 4)
    player = sitting.players[1]
    old = re.compile(rf"\b{player.username}\b")
    assert old.search(sitting.frame(0))
    player.username = "Renamed"
    player.save()
    frame = sitting.frame(0)
    assert "Renamed’s" in frame
    assert not old.search(frame)


def test_the_score_sheet_calls_its_reader_you():
    sitting = Sitting(2).until(lambda state: state.asked is Asked.OVER)
    first, second = (player.username for player in sitting.players)
    for seat, names in (0, {"You", second}), (1, {first, "You"}), (None, {first, second}):
        headings = re.findall(r'<th scope="col">.*?"clipped">([^<]+)', sitting.frame(seat))
        assert set(headings) == names
