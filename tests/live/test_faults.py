"""Closed pages, lost broadcasts, slow commits and restarts, on a real embedded server."""

import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.matches import outages
from games.matches.models import Match
from okiya_site.common.consumers import SIGNED_OUT
from tests import factories
from tests.factories import FULL_BOARD, PASSWORD, SLOW, fresh, person
from tests.live.test_sockets import close_code
from tests.live.visitor import Socket, Visitor, session_of
from tests.servers import eventually

TWO_SECONDS = timedelta(seconds=2)


def page(site, match, player=None):
    return Socket(site.url, match.get_absolute_url(), player and session_of(player))


def test_a_match_ends_after_both_pages_are_closed_with_two_seconds_left(site):
    players = person(), person()
    match = factories.match(*players, "c4 b3")
    with page(site, match, players[0]) as one, page(site, match, players[1]) as other:
        assert one.frame().step == other.frame().step == 2
        Match.objects.filter(pk=match.pk).update(deadline=timezone.now() + TWO_SECONDS)
    eventually(lambda: fresh(match).ending == "time")


def test_every_viewer_ends_on_the_true_position_whichever_broadcasts_are_lost(site):
    players = person(), person()
    match = factories.match(*players)
    with ExitStack() as stack:
        viewers = [stack.enter_context(page(site, match, p)) for p in (*players, person(), None)]
        for step, cell in enumerate(FULL_BOARD.split()):
            if step % 3:
                viewers[step % 2].send("act", move=cell, version=step)
                eventually(lambda step=step: fresh(match).steps > step)
            else:
                factories.play(match, cell)  # from here, so its broadcast is lost
        for viewer in viewers:
            viewer.send("ping")
            assert viewer.frame(lambda frame: "finished" in frame.classes).step == 16


def test_a_bot_answers_a_slow_commit_and_not_a_rollback(site):
    kept, undone = (factories.match(person(), factories.bot()) for _ in range(2))
    with transaction.atomic():
        factories.play(undone, "c4")
        transaction.set_rollback(True)
    with transaction.atomic():
        factories.play(kept, "c4")
        time.sleep(1)
    eventually(lambda: fresh(kept).steps == 2)
    assert (fresh(undone).steps, fresh(undone).bot_due_at) == (0, None)


def log_out(site, visitor, player):
    same_browser = Visitor(site.url)
    for cookie in visitor.jar:
        same_browser.jar.set_cookie(cookie)
    same_browser.post("/accounts/logout/")


def change_password(site, visitor, player):
    new = {"password1": "another-path-7", "password2": "another-path-7"}
    elsewhere = Visitor(site.url).log_in(player.username)
    elsewhere.post("/accounts/password/change/", oldpassword=PASSWORD, **new)


def suspend(site, visitor, player):
    admin = Visitor(site.url).sign_up("warden")
    User.objects.filter(username="warden").update(is_staff=True, is_superuser=True)
    admin.post(f"/admin/accounts/user/{player.pk}/suspend/", reason="Abuse")


@pytest.mark.parametrize("end_session", [log_out, change_password, suspend])
def test_an_open_match_loses_its_socket_and_its_next_move(site, end_session):
    visitor = Visitor(site.url).sign_up(end_session.__name__)
    player = User.objects.get(username=end_session.__name__)
    match = factories.match(player, person(), "c4 b3")
    with visitor.socket(match.get_absolute_url()) as tab:
        frame = tab.frame()
        end_session(site, visitor, player)
        assert close_code(tab) == SIGNED_OUT
    with visitor.socket(match.get_absolute_url()) as again:
        again.move(frame, "c3")
        assert again.next("refused")
    visitor.post(reverse("match_act", args=[match.pk]), move="c3", version=frame.version)
    assert fresh(match).steps == 2


def test_a_restart_asks_the_bots_for_their_turns_without_waiting_until_they_are_late(site):
    site.kill()
    match = factories.match(factories.bot(), person())
    Match.objects.filter(pk=match.pk).update(bot_due_at=timezone.now() + timedelta(hours=1))
    site.start()
    eventually(lambda: fresh(match).steps == 1)


def test_deadlines_end_matches_and_both_are_told_across_a_restart(site):
    lines = "", "c4", "c4 b3 c3 d1 c1"
    matches = [factories.match(person(), person(), moves, SLOW) for moves in lines]
    site.kill()
    rows = Match.objects.filter(pk__in=[match.pk for match in matches])
    rows.update(deadline=outages.last() + TWO_SECONDS)
    site.start()
    eventually(lambda: not rows.playing().exists())
    told = [[str(seat.player.notices.get()) for seat in match.seats] for match in matches]
    assert all(notice.endswith("was aborted") for notice in told[0] + told[1])
    assert [notice[:8] for notice in told[2]] == ["You won ", "You lost"]
