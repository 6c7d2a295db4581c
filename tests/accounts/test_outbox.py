"""What becomes of mail, with a real SMTP server that answers as each test tells it to."""

import asyncio
import re
import socket
import ssl
from contextlib import contextmanager
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client

from accounts import services as accounts
from accounts import tasks
from accounts.models import Mail, Notice, User
from accounts.notifications import alerts, mailing, notices, outbox, smtp
from accounts.tasks import deliver_mail
from games.lobby import services as lobby
from games.matches import deadlines
from games.matches.tasks import sweep_matches, sweep_vacations
from games.moderation.services.deletion import delete_account
from tests import factories, servers
from tests.factories import SLOW

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
RESET = "Set a new password for Okiya"


class Server:
    """`replies` and `delays` are by command. `taken` also holds what it was slow to accept."""

    def __init__(self):
        self.replies, self.delays, self.taken, self.connections = {}, {}, [], 0

    async def answer(self, command):
        await asyncio.sleep(self.delays.get(command, 0))
        return self.replies.get(command, "250 OK")

    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        self.connections += 1
        session.host_name = hostname
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return await self.answer("MAIL")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return await self.answer(address if address in self.replies | self.delays else "RCPT")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" not in self.replies:
            self.taken.append(message_from_bytes(envelope.content, policy=policy.default))
        return await self.answer("DATA")

    async def handle_QUIT(self, server, session, envelope):  # noqa: N802
        return await self.answer("QUIT")


@contextmanager
def listening(server, port, **options):
    controller = Controller(server, hostname="127.0.0.1", port=port, ready_timeout=30, **options)
    controller.start()
    try:
        yield
    finally:
        controller.stop()


@pytest.fixture
def server(settings, time, monkeypatch):
    monkeypatch.setattr(outbox, "SECONDS_A_ROUND", 600)  # or a slow machine would stop short
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://okiya.test"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", servers.free_port()
    with listening(server := Server(), settings.EMAIL_PORT):
        yield server


@pytest.fixture
def mail_after(server, time):
    """The subjects of what the server takes when this much time has passed."""

    def subjects(duration=timedelta()):
        before = len(server.taken)
        time.passes(duration)
        for task in sweep_vacations, sweep_matches, deliver_mail:
            task()
        return [mail["Subject"].removeprefix("Okiya: ") for mail in server.taken[before:]]

    return subjects


def member(name):
    player = factories.person(name, email=f"{name}@example.org")
    EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
    return player


@pytest.fixture
def maple(server):
    return member("maple")


@pytest.fixture
def front_page(server, as_):
    admin = factories.person(is_staff=True, is_superuser=True)
    return lambda: " ".join(as_(admin).get("/admin/").text.split())


@pytest.fixture
def delayed(server, mail_after):
    """Lets this much time pass, and leaves the mail that then falls due in the outbox."""

    def leave_waiting(duration=MINUTE):
        server.replies["RCPT"] = "451 4.3.0 Try again later"
        mail_after(duration)
        assert Mail.objects.exists()
        server.replies.clear()

    return leave_waiting


def ask_for_reset(player):
    Client().post("/accounts/password/reset/", {"email": player.email})


def tell(player, news):
    notices.tell(player, Notice.Kind.MATCH_OVER, news)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("MAIL", "530 5.7.0 Authentication required"),
        ("MAIL", "553 5.1.8 Domain of sender address does not exist"),
        ("RCPT", "554 5.7.1 <maple@example.org>: Relay access denied"),
        ("RCPT", "554 5.7.1 Service unavailable"),
        ("RCPT", "550 5.7.1 No"),
        ("RCPT", "530 5.7.0 Must issue a STARTTLS command first"),
        ("RCPT", "530 No"),
        ("RCPT", "550 5.4.5 Daily user sending quota exceeded"),
        ("RCPT", "550 Domain has exceeded the max emails per hour"),
        ("RCPT", "550 Sender verify failed"),
        ("RCPT", "550 Administrative prohibition"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("RCPT", "450 4.1.1 Recipient address rejected: unverified address"),
        ("RCPT", "421 4.3.2 Shutting down"),
        ("DATA", "451 4.7.1 Greylisted"),
        ("DATA", "550 5.4.5 Daily user sending quota exceeded"),
        ("DATA", "550 5.7.26 This domain’s mail is not accepted"),
        ("DATA", "554 Message rejected: Email address is not verified"),
    ],
)
def test_mail_that_can_still_be_delivered_is_kept(
    server, maple, mail_after, front_page, command, reply
):
    server.replies[command] = reply.encode()
    ask_for_reset(maple)
    assert mail_after() + mail_after(HOUR) + mail_after(DAY) == []
    assert reply.replace("<maple@example.org>", "&lt;…&gt;") in front_page()
    server.replies.clear()
    assert mail_after(HOUR) + mail_after(HOUR) == [RESET]


@pytest.mark.parametrize(
    ("command", "reply", "alarms"),
    [
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", False),
        ("RCPT", "550 Requested action not taken: mailbox unavailable", False),
        ("RCPT", "550 No mailbox <spam.quota@example.org> at 10.5.7.1", False),
        ("RCPT", "556 5.1.10 Domain does not accept mail", False),
        ("DATA", "550 5.7.1 Message rejected as spam", True),
        ("DATA", "550 Rejected", True),
        ("DATA", "552 5.3.4 Message size exceeds fixed limit", True),
    ],
)
def test_a_dead_address_or_a_refused_message_is_dropped(
    server, mail_after, front_page, command, reply, alarms
):
    server.replies[command] = reply
    ask_for_reset(member("spam.quota"))
    mail_after()
    assert (server.connections, Mail.objects.count()) == (1, 0)
    assert (reply in front_page()) == ("E-mail is not being sent" in front_page()) == alarms


@pytest.mark.parametrize("reply", ["550 5.7.1 Spam", "550 5.7.1 Rate limited", "451 4.3.0 Later"])
def test_a_refused_mail_holds_up_none_of_that_players_notices(server, maple, mail_after, reply):
    server.replies["DATA"] = reply
    tell(maple, "First")
    mail_after(MINUTE)
    server.replies.clear()
    tell(maple, "Second")
    assert "Second" in mail_after(HOUR)


@pytest.mark.parametrize("command", ["DATA", "QUIT"])
def test_a_slow_acceptance_is_not_sent_twice(server, maple, mail_after, settings, command):
    settings.EMAIL_TIMEOUT, server.delays[command] = 2, 3
    ask_for_reset(maple)
    assert mail_after() + mail_after(HOUR) + mail_after(HOUR) == [RESET]


@pytest.mark.parametrize(
    ("setting", "option"), [("EMAIL_USE_SSL", "ssl_context"), ("EMAIL_USE_TLS", "tls_context")]
)
def test_mail_waits_for_a_trusted_certificate_and_then_for_a_slow_acceptance(
    server, maple, mail_after, front_page, settings, tmp_path, monkeypatch, setting, option
):
    certificate, key = servers.self_signed(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    setattr(settings, setting, True)
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT, server.delays["DATA"] = servers.free_port(), 2, 3
    with listening(server, settings.EMAIL_PORT, **{option: context}):
        ask_for_reset(maple)
        assert mail_after() == []
        assert "certificate verify failed" in front_page()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert mail_after(MINUTE) + mail_after(HOUR) == [RESET]


def test_a_mail_that_is_never_confirmed_is_sent_only_once_more(
    server, maple, mail_after, monkeypatch
):
    monkeypatch.setattr(smtp, "SECONDS_TO_ACCEPT", 0.5)
    server.delays["DATA"] = 60
    ask_for_reset(maple)
    for _ in range(4):
        mail_after(HOUR)
    servers.eventually(lambda: len(server.taken) == 2)
    assert (server.connections, Mail.objects.count()) == (2, 0)
    assert server.taken[0]["Message-ID"] == server.taken[1]["Message-ID"]


def test_a_silent_server_costs_one_time_out_however_much_is_waiting(
    maple, mail_after, front_page, settings, caplog
):
    for number in range(10):
        tell(member(f"player-{number}"), "News")
    working_port, working_timeout = settings.EMAIL_PORT, settings.EMAIL_TIMEOUT
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.2
        mail_after(MINUTE)
        mail_after(MINUTE / 2)
        assert caplog.text.count("timed out") == 1
        ask_for_reset(maple)
        for _ in range(5):
            mail_after(HOUR)
    assert "11 messages are waiting" in front_page()
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = working_port, working_timeout
    assert mail_after(MINUTE) == [RESET] + ["News"] * 10


def test_an_address_on_which_the_server_hangs_does_not_stop_the_rest(
    server, maple, mail_after, settings
):
    settings.EMAIL_TIMEOUT, server.delays[maple.email] = 2, 60
    ask_for_reset(maple)
    tell(member("iris"), "News")
    assert mail_after(MINUTE) + mail_after(MINUTE) == ["News"]


def test_a_reset_overtakes_notices_that_are_being_sent(maple, mail_after, monkeypatch):
    for number in range(3):
        tell(member(f"player-{number}"), "News")
    deliver = outbox.deliver

    def deliver_while_someone_asks(mail_id):
        monkeypatch.setattr(outbox, "deliver", deliver)
        ask_for_reset(maple)
        deliver(mail_id)

    monkeypatch.setattr(outbox, "deliver", deliver_while_someone_asks)
    assert mail_after(MINUTE) == ["News", RESET, "News", "News"]


def test_a_reset_does_not_wait_until_every_digest_is_written(
    server, maple, mail_after, monkeypatch
):
    monkeypatch.setattr(tasks, "PLAYERS_AT_A_TIME", 2)
    for number in range(3):
        tell(member(f"player-{number}"), "News")
    ask_for_reset(maple)
    sent_by_then = []
    monkeypatch.setattr(mailing, "mail_notices", lambda _: sent_by_then.append(len(server.taken)))
    mail_after(MINUTE)
    assert sent_by_then == [0, 0, 1]


def test_the_admin_sees_since_when_mail_has_failed_until_it_works(
    server, maple, mail_after, front_page
):
    assert 'id="outbox"' not in front_page()
    server.replies["RCPT"] = "554 5.7.1 <b>Blocked</b>"
    ask_for_reset(maple)
    assert mail_after() + mail_after(HOUR) == []
    page = front_page()
    assert "E-mail is not being sent" in page
    assert "has been sent since Tuesday 15 January, 12:00 UTC" in page
    assert "554 5.7.1 &lt;b&gt;Blocked&lt;/b&gt;" in page

    server.replies = {maple.email: server.replies["RCPT"]}
    ask_for_reset(member("iris"))
    assert mail_after() == [RESET]
    assert "Some e-mail is delayed" in front_page()
    server.replies.clear()
    assert mail_after(HOUR) == [RESET]
    assert 'id="outbox"' not in front_page()


def test_mail_is_given_up_after_a_week(server, maple, mail_after):
    server.replies["RCPT"] = "554 5.7.1 Blocked"
    alerts.password_changed(maple)
    mail_after(7 * DAY - HOUR)
    assert Mail.objects.count() == 1
    mail_after(HOUR)
    assert Mail.objects.count() == 0


def test_a_link_that_has_expired_is_not_sent(maple, mail_after, delayed):
    ask_for_reset(maple)
    passwords = dict.fromkeys(["password1", "password2"], factories.PASSWORD)
    Client().post("/accounts/signup/", {"username": "iris", "email": "iris@a.org", **passwords})
    delayed(3 * DAY - MINUTE)
    assert Mail.objects.count() == 2
    assert (mail_after(HOUR), Mail.objects.count()) == ([], 0)


def change_address(player):
    previous, player.email = player.email, "new@example.org"
    player.save()
    accounts.adopt_email(user=player, previous=previous)
    EmailAddress.objects.filter(user=player).update(verified=True)


def test_after_a_change_of_address_the_old_one_gets_only_its_alerts(
    server, maple, mail_after, delayed
):
    ask_for_reset(maple)
    alerts.password_changed(maple)
    tell(maple, "News")
    delayed()
    change_address(maple)
    subjects = mail_after(HOUR)
    assert dict(zip(subjects, (mail["To"] for mail in server.taken), strict=True)) == {
        "Your password was changed": "maple@example.org",
        "Your e-mail address was changed": "maple@example.org",
        "News": "new@example.org",
    }


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda player: delete_account(by=player, player=player, reason="Leaving"),
        lambda player: User.objects.filter(pk=player.pk).update(is_active=False),
        lambda player: User.objects.filter(pk=player.pk).update(mailing="never"),
        lambda player: EmailAddress.objects.update(verified=False),
        lambda player: notices.mark_seen(player.notices.all()),
    ],
    ids=["deleted", "suspended", "opted out", "unverified", "seen"],
)
def test_news_that_is_no_longer_wanted_is_dropped(maple, mail_after, delayed, meanwhile):
    tell(maple, "News")
    delayed()
    meanwhile(maple)
    assert (mail_after(HOUR), Mail.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("meanwhile", "is_sent"),
    [
        (lambda match, player: None, True),
        (lambda match, player: factories.play(match, "c4"), False),
        (lambda match, player: deadlines.start_vacation(player=player, days=5), False),
        (lambda match, player: deadlines.extend_deadline(match_id=match.pk, by=DAY), False),
    ],
    ids=["nothing", "a move", "a vacation", "more time"],
)
def test_a_time_warning_is_sent_only_while_it_holds(
    maple, iris, mail_after, delayed, meanwhile, is_sent
):
    match = factories.match(maple, iris, clock=SLOW)
    mail_after(MINUTE)
    delayed(2.5 * DAY)
    meanwhile(match, maple)
    assert mail_after(HOUR) == ["Your time is running out against iris"] * is_sent


def test_the_end_of_a_vacation_is_not_foretold_after_it(maple, iris, mail_after, delayed):
    factories.match(maple, iris, clock=SLOW)
    mail_after(MINUTE)
    deadlines.start_vacation(player=maple, days=2)
    delayed(2 * DAY - 2 * HOUR)
    deadlines.end_vacation(player=maple)
    assert mail_after(HOUR) == []


def test_a_call_to_a_live_match_goes_at_once_unless_it_is_withdrawn(maple, mail_after, delayed):
    tell(maple, "News")
    assert mail_after(MINUTE) == ["News"]
    for path in "/matches/1/", "/matches/2/":
        notices.tell(maple, Notice.Kind.MATCH_READY, f"Come to {path}", path=path)
    delayed()
    notices.withdraw("/matches/1/", Notice.Kind.MATCH_READY)
    assert mail_after(2 * MINUTE) == ["Come to /matches/2/"]


def test_a_mail_of_several_notices_keeps_those_that_still_hold(
    server, maple, iris, pine, mail_after, delayed
):
    played, waiting = (factories.match(maple, other, clock=SLOW) for other in (iris, pine))
    lobby.challenge(challenger=iris, terms=factories.terms(SLOW), opponents=[maple])
    delayed()
    factories.play(played, "c4")
    lobby.withdraw_all(player=iris)
    deadlines.extend_deadline(match_id=waiting.pk, by=DAY)
    User.objects.filter(pk=pine.pk).update(username="matsu")
    assert mail_after(HOUR) == ["Your turn against matsu"]
    text = server.taken[0].get_body("plain").get_content()
    assert re.findall(r"/(?:matches|challenges)/\w+/", text) == [waiting.get_absolute_url()]
    assert "Move by Saturday 19 January" in text
