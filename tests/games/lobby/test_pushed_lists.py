"""The lobby's lists: who sees what, and how they reach open pages."""

import asyncio
from contextlib import asynccontextmanager, contextmanager
from functools import wraps
from unittest import mock

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.test import TestCase
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.translation import get_language

from accounts import social
from games.lobby import pairing, rendering, rooms, services
from games.lobby.presets import PRESETS
from games.lobby.rendering import LISTS, Wanted
from games.matches.models import Seat
from okiya_site.common import threads
from okiya_site.routing import sockets
from tests import factories
from tests.borrowing import sockets_borrow_the_connection
from tests.factories import SLOW, terms
from tests.live.visitor import session_of


def post(player, listed=True, **options):
    return services.challenge(
        challenger=player, terms=terms(SLOW, **options), opponents=[None], listed=listed
    )


def seen(name, *viewers, language="en-gb"):
    """The list's markup for each viewer, from one reading."""
    wanted = [Wanted(name, viewer and viewer.pk, language) for viewer in viewers]
    lists = rendering.rows_for_pages(wanted)
    return ["".join(lists[each]) for each in wanted]


@contextmanager
def renders():
    def note(template, **_):
        names.append(template.name)

    names = []
    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


def test_each_viewer_gets_their_own_button_and_stakes(maple, iris, pine):
    factories.rating(pine, 1900, ladder="okiya-correspondence")
    guest, program = factories.person(is_guest=True), factories.person(is_program=True)
    code = post(maple).pk
    own, equal, stronger, to_program, *outside = seen(
        "challenges", maple, iris, pine, program, guest, None
    )
    assert f"{code}/cancel/" in own
    assert all(f"{code}/accept/" in each for each in (equal, stronger, to_program))
    assert all(f'{code}/">Join' in each for each in outside)
    assert not any("stakes-line" in each for each in (own, to_program, *outside))
    assert "Draw <b>±0</b>" in equal
    assert "Draw <b>−" in stronger


def test_a_block_hides_each_from_the_other_as_if_they_were_not_there(maple, iris, pine):
    def lists(viewer):
        return [seen(name, viewer, pine)[0] for name in ("challenges", "online", "online_count")]

    social.block(by=maple, player=iris)
    for viewer, other in (maple, iris), (iris, maple):
        social.mark_present(viewer.pk)
        before = lists(viewer)
        social.mark_present(other.pk)
        code = post(other).pk
        assert lists(viewer) == before
        assert code in seen("challenges", viewer, pine)[1]


def test_follows_playbans_and_being_a_program_show_only_to_their_owner(maple, iris, pine):
    social.mark_present(maple.pk, iris.pk, pine.pk)
    social.follow(by=maple, player=pine)
    social.follow(by=iris, player=maple)
    for _ in range(3):
        factories.match(maple, iris)
    Seat.objects.filter(player=iris).update(lapsed_at=timezone.now())
    viewers = maple, iris, pine, factories.person(is_program=True)

    assert [each.count("You follow") for each in seen("online", *viewers)] == [1, 1, 0, 0]
    presets = seen("presets", *viewers)
    assert ["You aborted" in each for each in presets] == [False, True, False, False]
    assert ["Programs cannot use" in each for each in presets] == [False, False, False, True]
    assert [" disabled" in each for each in presets] == [False, True, False, True]


def test_more_viewers_cost_no_more_queries_or_renders(maple):
    viewers = [factories.person() for _ in range(12)]

    def cost(viewers, languages):
        services.withdraw_all(player=maple)
        post(maple)
        wanted = [Wanted(n, v.pk, code) for n in LISTS for v in viewers for code in languages]
        with CaptureQueriesContext(connection) as queries, renders() as names:
            rendering.rows_for_pages(wanted)
        return len(queries), names.count("lobby/rows/challenge.html")

    queries, rendered = cost(viewers[:1], ["en-gb"])
    assert cost(viewers, ["en-gb"]) == (queries, rendered) == (queries, 1)
    assert cost(viewers, ["en-gb", "fr"]) == (queries, 2)


def test_a_list_is_rendered_in_its_pages_language(db, monkeypatch):
    monkeypatch.setattr(rendering, "_", lambda _: get_language())
    assert ">fr</p>" in seen("presets", factories.person(is_program=True), language="fr")[0]


@pytest.fixture
def open_page(db, monkeypatch):
    """Opens a socket that watches some lists."""

    @asynccontextmanager
    async def open_page(player, *lists):
        session = player and await threads.in_thread(session_of, player)
        page = WebsocketCommunicator(
            sockets, "/ws/lobby/", [(b"cookie", f"sessionid={session}".encode())]
        )
        await page.connect(timeout=30)
        if lists:
            await page.send_json_to({"type": "watch", "lists": lists})
        try:
            yield page
        finally:
            await page.disconnect(timeout=30)

    monkeypatch.setattr(rooms, "FOLD_SECONDS", 0.02)
    monkeypatch.setattr(rooms, "REREAD_SECONDS", 3600)
    with sockets_borrow_the_connection(monkeypatch):
        yield open_page


def on_a_loop(test):
    return wraps(test)(lambda **fixtures: async_to_sync(test)(**fixtures))


async def announced(change):
    """Make a change, and send its broadcasts all at once."""

    def commit():
        with TestCase.captureOnCommitCallbacks() as broadcasts:
            return change(), broadcasts

    result, broadcasts = await threads.in_thread(commit)
    for broadcast in broadcasts:
        broadcast()
    return result


async def next_lists(page):
    message = await page.receive_json_from(timeout=30)
    assert message["type"] == "lists"
    return message["lists"]


@on_a_loop
async def test_a_page_is_sent_only_the_rows_that_it_lacks(open_page, maple, iris, pine):
    first = await threads.in_thread(post, maple)
    async with open_page(iris, "challenges", "presets", "unheard_of") as page:
        lists = await next_lists(page)
        assert set(lists) == {"challenges", "presets"}
        assert first.pk in lists["challenges"][0]

        await announced(lambda: post(pine, listed=False))
        second = await announced(lambda: post(pine))
        assert await next_lists(page) == {"challenges": [mock.ANY, 0]}
        await announced(lambda: services.cancel(challenge_id=second.pk, player=pine))
        assert await next_lists(page) == {"challenges": [1]}
        await announced(lambda: pairing.join(player=pine, preset=PRESETS["okiya-daily"]))
        [(name, (changed, *unchanged))] = (await next_lists(page)).items()
        assert (name, "1 waiting" in changed, unchanged[0]) == ("presets", True, 1)


@on_a_loop
async def test_a_burst_of_changes_is_read_once_for_all_pages(open_page, maple, iris, pine):
    async with open_page(iris, "challenges") as one, open_page(None, "challenges") as other:
        await asyncio.gather(next_lists(one), next_lists(other))
        with mock.patch.object(rendering, "rows_for_pages", wraps=rendering.rows_for_pages) as read:
            await announced(lambda: [post(maple), post(pine)])
            for page in one, other:
                assert len((await next_lists(page))["challenges"]) == 2
        assert read.call_count == 1


@on_a_loop
async def test_a_change_whose_broadcast_is_lost_still_arrives(open_page, maple, monkeypatch):
    monkeypatch.setattr(rooms, "REREAD_SECONDS", 0.05)
    async with open_page(None, "challenges") as page:
        await next_lists(page)
        lost = await threads.in_thread(post, maple)
        assert lost.pk in (await next_lists(page))["challenges"][0]


@on_a_loop
async def test_a_page_from_before_an_upgrade_is_told_to_fetch(open_page, maple):
    async with open_page(None) as old, open_page(None, "challenges") as new:
        await next_lists(new)
        await announced(lambda: post(maple))
        assert await old.receive_json_from(timeout=30) == {"type": "lobby"}


def test_the_partial_has_what_a_page_from_before_an_upgrade_selects(client, db):
    partial = client.get("/lobby/", headers={"HX-Request": "true"}).text
    assert all(f'id="{each}"' in partial for each in ("presets", "open-challenges", "online"))
