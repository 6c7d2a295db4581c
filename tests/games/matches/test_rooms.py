import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from games.matches import frames, services, storage
from games.matches.models import Match, Move, Seat
from games.matches.rendering import Display
from games.matches.rooms import Room
from tests import factories
from tests.factories import fresh


class Page:
    def __init__(self):
        self.revisions = []

    async def send(self, text):
        self.revisions.append(json.loads(text)["revision"])


@pytest.fixture
def rendered(transactional_db, monkeypatch):
    """The viewpoints rendered, on a thread that lets go of the database afterwards."""
    render, viewpoints = frames.render, []
    monkeypatch.setattr(frames, "render", lambda m, v, s: viewpoints.append(v) or render(m, v, s))
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr("okiya_site.common.threads._brief", thread)
        yield viewpoints
        thread.submit(connections.close_all)


def test_a_move_is_rendered_once_for_each_player_and_once_for_200_spectators(
    rendered, maple, iris, pine
):
    match, pages = factories.match(maple, iris), [Page() for _ in range(203)]
    viewers = [maple.pk, maple.pk, iris.pk, pine.pk] + [None] * 199

    async def watch():
        room = Room.of(match.pk)
        for page, viewer in zip(pages, viewers, strict=True):
            await room.enter(page, viewer)
        assert rendered == [maple.pk, maple.pk, iris.pk, None]  # no frame is kept for a player
        rendered.clear()
        await room.change(
            lambda: services.play(match_id=match.pk, player_id=maple.pk, version=0, move="c4")
        )
        for _ in pages:
            await room.catch_up(1)  # as each socket does on hearing the broadcast

    async_to_sync(watch)()
    assert Counter(rendered) == {maple.pk: 1, iris.pk: 1, None: 1}
    assert {tuple(page.revisions) for page in pages} == {(0, 1)}


def test_a_newcomer_brings_those_who_missed_a_move_up_to_date(rendered, maple, iris):
    match, early, late = factories.match(maple, iris), Page(), Page()
    room = Room.of(match.pk)
    async_to_sync(room.enter)(early, maple.pk)
    factories.play(match, "c4")
    async_to_sync(room.enter)(late, iris.pk)
    assert (early.revisions, late.revisions) == ([0, 1], [1])


def test_a_move_and_both_frames_take_six_statements(maple, iris, time):
    match = factories.match(maple, iris, "c4 b3")
    with CaptureQueriesContext(connection) as queries:
        match = services.play(match_id=match.pk, player_id=maple.pk, version=2, move="c3")
        for player in maple, iris:
            frames.render(match, player.pk)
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


@pytest.mark.parametrize("format", ["single", "sets"])
@pytest.mark.parametrize("moves", ["", "c4 b3 c3", factories.OPENER_LINE])
def test_sharing_parts_between_viewers_changes_no_frame(maple, iris, time, format, moves):
    match, shared = factories.match(maple, iris, moves, format=format), {}
    for viewer in maple.pk, None, iris.pk:
        assert frames.render(match, viewer, shared) == frames.render(match, viewer)
    assert shared


def test_remembered_fragments_follow_a_rename_and_keep_it_as_text(maple, iris):
    match = factories.match(maple, iris, "c4")
    assert "token of maple" in Display(match, None).render()
    maple.username = "<b>&"
    maple.save()
    html = Display(fresh(match), None).render()
    assert "token of &lt;b&gt;&amp;" in html
    assert "<b>&" not in html
    assert "/players/maple/" not in html
