import asyncio
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, connections
from django.template import Engine, Template
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts.sessions import SocketSession
from benchmarks.live.client import parts_of
from games.matches import rendering, services, storage
from games.matches.consumers import MatchConsumer, Room
from games.matches.models import Match, Move, Seat
from games.matches.rendering import Display, Viewpoint
from games.matches.templatetags import fragments
from games.matches.terms import Terms
from games.rules.game import GAMES
from okiya_site.common.layer import LocalLayer
from okiya_site.common.threads import in_thread
from okiya_site.deflate import deflated
from tests import factories
from tests.factories import fresh
from tests.live.visitor import session_of


class Page(MatchConsumer):
    """A consumer that keeps what it would send."""

    def __init__(self, player=None, language="en-gb", **query):
        self.session = SocketSession(player and session_of(player))
        self.user_id, self.language, self.query = self.session.user_id, language, query
        self.messages = []

    async def send(self, text):
        self.messages.append(json.loads(text))

    @property
    def html(self):
        """The latest frame, put together as js/match.js does it."""
        if not self.query:
            return self.messages[-1]["html"]
        assert [message["since"] for message in self.messages] == [None, *self.revisions[:-1]]
        return "".join(reduce(parts_of, self.messages, []))

    @property
    def revisions(self):
        return [message["revision"] for message in self.messages]


@pytest.fixture
def rendered(transactional_db, monkeypatch):
    """The viewpoints rendered, on a thread that lets go of the database afterwards."""
    render, viewpoints = rendering.frame, []
    monkeypatch.setattr(
        rendering, "frame", lambda m, v: viewpoints.append(v.player_id) or render(m, v)
    )
    monkeypatch.setattr(Room, "_open", {})
    monkeypatch.setattr("games.matches.consumers.get_channel_layer", LocalLayer)  # hears nothing
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr("okiya_site.common.threads._brief", thread)
        yield viewpoints
        thread.submit(connections.close_all)


def test_a_move_is_rendered_once_for_each_player_and_once_for_200_spectators(
    rendered, maple, iris, pine
):
    match = factories.match(maple, iris)
    pages = [Page(viewer) for viewer in [maple, maple, iris, pine] + [None] * 199]

    async def watch():
        room = Room.of(match.pk)
        for page in pages:
            await room.enter(page)
        assert rendered == [maple.pk, maple.pk, iris.pk, None]  # no frame is kept for a player
        rendered.clear()
        await room.act(pages[0], {"move": "c4", "version": 0})
        for _ in pages:
            await room.catch_up(1)  # as their pings do

    async_to_sync(watch)()
    assert Counter(rendered) == {maple.pk: 1, iris.pk: 1, None: 1}
    assert {tuple(page.revisions) for page in pages} == {(0, 1)}


def test_a_newcomer_brings_those_who_missed_a_move_up_to_date(rendered, maple, iris):
    match, early, late = factories.match(maple, iris), Page(maple), Page(iris)
    room = Room.of(match.pk)
    async_to_sync(room.enter)(early)
    factories.play(match, "c4")
    async_to_sync(room.enter)(late)
    assert (early.revisions, late.revisions) == ([0, 1], [1])


def test_a_room_hears_broadcasts_until_its_last_page_leaves(rendered, maple, iris, monkeypatch):
    match, layer, pages = factories.match(maple, iris), LocalLayer(), [Page(maple), Page()]
    monkeypatch.setattr("games.matches.consumers.get_channel_layer", lambda: layer)

    async def watch():
        room = Room.of(match.pk)
        for page in pages:
            await room.enter(page)
        await room.leave(pages[0])
        await in_thread(factories.play, match, "c4")
        await layer.group_send(services.group(match.pk), {"type": "match_changed", "revision": 1})
        async with asyncio.timeout(30):
            while len(pages[1].messages) < 2:
                await asyncio.sleep(0.01)
        await room.leave(pages[1])
        await asyncio.sleep(0)

        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(watch())
    assert [page.revisions for page in pages] == [[0], [0, 1]]
    assert not layer.groups


def afresh(match, page, monkeypatch):
    """What that page would get by being loaded, from a process that has remembered nothing."""
    with monkeypatch.context() as patched:
        patched.setattr(fragments, "cache", fragments.Cache(0))
        return rendering.frame(storage.settled(match.pk), page.viewpoint).whole()["html"]


@pytest.mark.parametrize(("game", "every", "most_bytes"), [("okiya", 1, 2000), ("iki", 25, 10_000)])
def test_a_page_built_from_parts_is_a_fresh_render_throughout_a_match(
    rendered, maple, iris, time, monkeypatch, game, every, most_bytes
):
    rules, chance = GAMES[game], Random(3)
    monkeypatch.setattr(services.moves, "chance", Random(3))
    terms = Terms(game, rules.clean_options({}), factories.LIVE, rated=True)
    match = services.start(terms=terms, players=[maple, iris])
    room = Room.of(match.pk)
    players = {player.pk: Page(player, frames="parts") for player in (maple, iris)}
    pages = [*players.values()]
    latecomers = [
        Page(frames="parts"),
        Page(maple),
        Page(maple, frames="parts"),
        Page(frames="parts"),
    ]
    for page in pages:
        async_to_sync(room.enter)(page)

    while match.is_playing:
        legal = rules.legal_moves(match.load())
        # Most of IKI's many clicks are made out of the room's sight, as another process would.
        if match.version % every:
            match = factories.play_each(match, [chance.choice(legal)])
            if match.is_playing:
                continue
            async_to_sync(room.catch_up)(match.revision)
        else:
            move = {"move": chance.choice(legal), "version": match.version}
            async_to_sync(room.act)(players[match.waiting_for_id], move)
            match = fresh(match)
        if latecomers:
            pages.append(latecomers.pop())
            async_to_sync(room.enter)(pages[-1])
        expected = {page.viewpoint: page for page in pages}
        expected = {key: afresh(match, page, monkeypatch) for key, page in expected.items()}
        for page in pages:
            assert page.html == expected[page.viewpoint]

    for page in players.values():
        sizes = [len(deflated(json.dumps(each).encode(), 15)) for each in page.messages[1:]]
        assert max(sizes) < most_bytes
        assert all(any(type(part) is int for part in m["parts"]) for m in page.messages[1:])


def test_each_page_gets_its_own_language_and_time_zone(rendered, maple, iris, time, monkeypatch):
    maple.time_zone = "Asia/Tokyo"
    maple.save()
    match = factories.match(maple, iris, clock=factories.SLOW)
    room = Room.of(match.pk)
    pages = [Page(maple, "fr"), Page(maple), Page(iris), Page(None, "fr"), Page(None, "fr"), Page()]
    for page in pages:
        async_to_sync(room.enter)(page)
    rendered.clear()
    async_to_sync(room.act)(pages[0], {"move": "c4", "version": 0})
    assert Counter(rendered) == {maple.pk: 2, iris.pk: 1, None: 2}
    due = [re.search(r"(?:move by|avant le) (.*?)\.", page.html)[1] for page in pages]
    english, french = "Fri 18 Jan, 12:00 UTC", "vendredi 18 janvier à 12:00 UTC"
    assert due == [
        "vendredi 18 janvier à 21:00 JST",
        "Fri 18 Jan, 21:00 JST",
        english,
        french,
        french,
        english,
    ]


def test_a_fragment_is_remembered_for_each_language_and_takes_nobodys_time_zone(time, monkeypatch):
    clock = Template("{% load clocks %}{{ now|moment }}")
    monkeypatch.setattr(Engine, "get_template", lambda engine, name: clock)
    moments = {"fr": "mardi 15 janvier à 12:00 UTC", "en-gb": "Tue 15 Jan, 12:00 UTC"}
    for language, expected in moments.items():
        with translation.override(language), timezone.override("Asia/Tokyo"):
            assert expected in fragments.rendered("clock", language, ("now", timezone.now()))


def test_the_fragment_cache_is_bounded_and_keeps_what_is_in_use():
    cache = fragments.Cache(characters=100_000)
    cache.set("in use", "x")
    for number in range(1000):
        cache.set(number, "x" * 10_000)
        assert cache.get("in use") == "x"
    assert not any(cache.get(number) for number in range(990))


def test_a_move_and_both_frames_take_six_statements(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    with CaptureQueriesContext(connection) as queries:
        match = services.play(match_id=match.pk, player_id=maple.pk, version=2, move="c3")
        for player in maple, iris:
            rendering.frame(match, Viewpoint(player.pk, "en-gb"))
    statements = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert statements == ["SELECT"] * 3 + ["INSERT", "UPDATE", "UPDATE"]


@pytest.mark.parametrize("moves", ["", "c4 b3 c3", factories.OPENER_LINE])
def test_what_is_read_and_written_by_statement_is_what_the_orm_reads(maple, iris, time, moves):
    match = factories.match(maple, iris, moves)

    def values(row):
        return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}

    read = storage.settled(match.pk)
    assert values(read) == values(Match.objects.get())
    assert [*map(values, read.seats)] == [*map(values, Seat.objects.all())]
    assert [values(seat.player) for seat in read.seats] == [values(maple), values(iris)]
    assert [move.text for move in Move.objects.all()] == moves.split()


def test_remembered_fragments_follow_a_rename_and_keep_it_as_text(maple, iris):
    match = factories.match(maple, iris, "c4")
    assert "token of maple" in Display(match, None).render()
    maple.username = "<b>&"
    maple.save()
    html = Display(fresh(match), None).render()
    assert "token of &lt;b&gt;&amp;" in html
    assert "<b>&" not in html
    assert "/players/maple/" not in html
