import time
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts import social
from games.matches import clocks
from games.matches.models import Match
from okiya_site.common.consumers import NOT_FOUND, NOT_UNDERSTOOD, SIGNED_OUT, TOO_BIG, TOO_FAST
from tests import factories
from tests.factories import LIVE, OPENER_LINE, PASSWORD, SLOW, fresh
from tests.live.visitor import Socket, Visitor, session_of
from tests.servers import eventually


@pytest.fixture
def match(site):
    return factories.match(factories.person(), factories.person(), "c4 b3")


@pytest.fixture
def socket(site):
    def of(match, seat=None, **options):
        session = None if seat is None else session_of(match.seats[seat].player)
        return Socket(site.url, match.get_absolute_url(), session, **options)

    return of


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd.code


def test_a_move_reaches_both_players_and_a_spectator_each_in_their_own_view(match, socket):
    with socket(match, 0) as mover, socket(match, 1) as other, socket(match) as spectator:
        first, *_ = [each.frame() for each in (mover, other, spectator)]
        mover.move(first, "c3")
        frames = [each.frame() for each in (mover, other, spectator)]
    assert [frame.step for frame in frames] == [3, 3, 3]
    assert ["my-turn" in frame.classes for frame in frames] == [False, True, False]
    assert ['name="move"' in frame.html for frame in frames] == [True, True, False]


def test_an_outdated_tab_is_refused_and_refreshed(match, socket):
    with socket(match, 0) as tab:
        old = tab.frame()
        factories.play(match, "c3 d1")
        tab.move(old, "c1")  # legal in the new position
        assert "The board had changed" in tab.next("refused")["reason"]
        assert tab.frame().step == fresh(match).steps == 4


def test_a_spectator_cannot_act(match, socket):
    with socket(match) as spectator:
        spectator.move(spectator.frame())
        assert "not playing" in spectator.next("refused")["reason"]


def test_the_heartbeat_makes_up_for_a_lost_broadcast(match, socket):
    with socket(match) as spectator:
        spectator.frame()
        factories.play(match, "c3")
        spectator.send("ping")
        assert spectator.frame().step == 3


@pytest.mark.parametrize("message", ["", "{", "[]", '{"type": "eval"}', "[" * 1024, b"\0"])
def test_nonsense_closes_the_socket_with_a_reason(match, socket, message):
    with socket(match, 0) as player:
        player.raw.send(message)
        assert close_code(player) == NOT_UNDERSTOOD


@pytest.mark.parametrize(
    "fields", [{}, {"move": ["c3"], "version": 2}, {"move": "\ud800", "version": 2}]
)
def test_a_malformed_move_is_refused(match, socket, fields):
    with socket(match, 0) as player:
        player.send("act", **fields)
        assert player.next("refused")["reason"] == "That is not a move."


def test_a_message_that_is_too_big_closes_the_socket(match, socket):
    with socket(match, 0) as player:
        player.send("ping", padding="x" * 1024)
        assert close_code(player) == TOO_BIG


def test_a_flood_closes_the_socket(match, socket):
    with socket(match, 0) as player:
        for _ in range(41):
            player.send("echo")
        assert close_code(player) == TOO_FAST


def test_lag_that_the_server_measures_is_refunded(match, socket):
    with socket(match, 0) as player:
        frame = player.frame()
        player.send("ping")
        player.next("probe")
        time.sleep(0.7)
        player.send("echo")
        player.move(frame)
        player.frame()
    used = clocks.LAG_ALLOWANCE + clocks.LAG_ALLOWANCE_A_MOVE - fresh(match).seats[0].lag_allowance
    assert used == clocks.MAX_REFUND


def test_an_open_page_shows_its_player_as_online(site):
    player = factories.person()
    with Socket(site.url, "/", session_of(player)) as page:
        page.send("ping")
        eventually(social.online().filter(pk=player.pk).exists)


def test_a_missing_match_or_route_is_refused(site):
    with Socket(site.url, "/matches/999999/") as socket:
        assert close_code(socket) == NOT_FOUND
    with pytest.raises(InvalidStatus), Socket(site.url, "/nowhere/"):
        pass


def test_another_sites_page_cannot_open_a_socket(match, socket):
    with pytest.raises(InvalidStatus), socket(match, 0, origin="http://other.test"):
        pass


def test_logging_out_closes_that_sessions_sockets_only(site, match, socket):
    visitor = Visitor(site.url).log_in(match.seats[0].player.username)
    with visitor.socket(match.get_absolute_url()) as tab, socket(match, 0) as other_device:
        tab.frame()
        visitor.post("/accounts/logout/")
        assert close_code(tab) == SIGNED_OUT
        other_device.move(other_device.frame(), "c3")
        assert other_device.frame().step == 3


def test_changing_the_password_closes_other_devices_and_keeps_this_one(site):
    here = Visitor(site.url).sign_up("changer")
    elsewhere = Visitor(site.url).log_in("changer")
    with elsewhere.socket("/") as theirs, here.socket("/"):
        new = {"password1": "another-path-7", "password2": "another-path-7"}
        here.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
        assert close_code(theirs) == SIGNED_OUT
    assert "Welcome, changer" in here.get("/")


def test_suspension_closes_the_socket(site, match, socket):
    admin = Visitor(site.url).log_in(factories.person(is_staff=True, is_superuser=True).username)
    with socket(match, 0) as player:
        player.frame()
        admin.post(f"/admin/accounts/user/{match.seats[0].player_id}/suspend/", reason="Abuse")
        assert close_code(player) == SIGNED_OUT


def test_deleting_the_account_closes_the_socket_and_resigns(site, match, socket):
    visitor = Visitor(site.url).log_in(match.seats[0].player.username)
    with socket(match, 0) as player, socket(match, 1) as opponent:
        player.frame()
        visitor.post("/accounts/delete/", password=PASSWORD)
        assert close_code(player) == SIGNED_OUT
        assert "You win" in opponent.frame(lambda frame: "finished" in frame.classes).html


def test_a_move_is_refused_even_if_news_of_the_logout_was_lost(match, socket):
    with socket(match, 0) as tab:
        frame, player = tab.frame(), match.seats[0].player
        player.set_password("another-path-7")
        player.save()
        tab.move(frame)
        assert close_code(tab) == SIGNED_OUT
    assert fresh(match).steps == 2


@pytest.mark.parametrize("clock", [LIVE, SLOW])
def test_the_server_ends_a_match_on_time_with_no_page_open(site, clock):
    match = factories.match(factories.person(), factories.person(), OPENER_LINE[:14], clock)
    Match.objects.filter(pk=match.pk).update(deadline=timezone.now() + timedelta(seconds=1))
    eventually(lambda: not fresh(match).is_playing)
    assert [seat.rating_change for seat in fresh(match).seats] == [20, -20]
    assert f"{match.seats[1]} ran out of time." in Visitor(site.url).get(match.get_absolute_url())


def test_a_bot_whose_task_was_lost_still_moves(site):
    match = factories.match(factories.bot("Tengu"), factories.person())
    Match.objects.filter(pk=match.pk).update(bot_due_at=timezone.now())
    assert eventually(match.moves.first).text == "d2"  # the only opening that wins
