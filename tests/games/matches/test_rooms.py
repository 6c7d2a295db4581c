import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from accounts.sessions import SocketSession
from games.matches import rendering, services, storage
from games.matches.consumers import MatchConsumer, Room
from games.matches.models import Match, Move, Seat
from games.matches.rendering import Display, Viewpoint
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
    def revisions(self):
        return [message["revision"] for message in self.messages]


@pytest.fixture
def rendered(transactional_db, monkeypatch):
    """The viewpoints rendered, on a thread that lets go of the database afterwards."""
    render, viewpoints = rendering.frame, []
    monkeypatch.setattr(
        rendering, "frame", lambda m, v: viewpoints.append(v.player_id) or render(m, v)
    )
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
            await room.catch_up(1)  # as each socket does on hearing the broadcast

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
