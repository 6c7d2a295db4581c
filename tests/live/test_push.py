"""Pushes from the embedded server. test_scaled.py has them from separate workers."""

import pytest

from accounts.tasks import send_pushes
from okiya_site.celery import app
from tests.live.visitor import Visitor
from tests.push_service import PushService
from tests.servers import eventually


@pytest.fixture(scope="module")
def site_env(mailbox):
    return {"EMAIL_URL": mailbox.url}


def test_a_service_that_hangs_delays_no_move_bot_mail_or_other_service(site, mailbox):
    with PushService() as hanging, PushService("localhost") as sound:
        hanging.answering.clear()
        players = [Visitor(site.url).sign_up(f"pushed{n}", f"{n}@example.org") for n in range(6)]
        stuck = [hanging.subscribe_visitor(player) for player in players[:5]]
        for player in players[:5]:
            player.post("/accounts/push/test/")
        eventually(lambda: len(hanging.requests) >= 4)  # which is every thread that it may have

        free = sound.subscribe_visitor(players[5])
        players[5].post("/accounts/push/test/")
        players[5].post("/play/", bot="Koi")
        with players[5].socket(players[5].path) as socket:
            socket.play_out()
        Visitor(site.url).sign_up("unhindered", "unhindered@example.org")
        eventually(lambda: any(mail["To"] == "unhindered@example.org" for mail in mailbox))
        eventually(lambda: free.titles == ["This is a test"])
        assert not any(phone.received for phone in stuck)

        hanging.answering.set()
        eventually(lambda: all(phone.received for phone in stuck))


def test_a_host_needs_no_new_queue():
    assert app.amqp.router.route({}, send_pushes.name)["queue"].name == "sweep"
