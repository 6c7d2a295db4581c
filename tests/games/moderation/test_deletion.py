import re
from datetime import timedelta
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts import guests, social
from accounts.models import Block, Follow, Invitation, Mail, Presence, RetiredName, User
from accounts.notifications import nudges
from accounts.tasks import erase_sessions
from games.lobby import services as lobby
from games.lobby.models import Challenge
from games.matches import chat, deadlines
from games.moderation import tasks
from games.moderation.models import Action, Report
from games.moderation.services import access, deletion, leavers, players, reports
from okiya_site.celery import app
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD, SLOW, fresh

DELETE = "/accounts/delete/"


@pytest.fixture(params=["self-service", "admin"])
def delete(request, as_, admin, take):
    if request.param == "admin":
        return lambda player: take(admin, "erase", player, reason=f"{player} asked")
    return lambda player: as_(player).post(DELETE, {"password": PASSWORD})


def test_opponents_keep_their_history(delete, as_, maple, iris, pine):
    finished = factories.match(maple, iris, OPENER_LINE)
    running = factories.match(maple, pine, "c4 b3", SLOW)
    unbegun = factories.match(maple, iris, "c4", SLOW)
    lobby.challenge(challenger=maple, terms=factories.terms(), opponents=[None], listed=True)
    assert delete(maple).status_code == 302

    assert (fresh(running).ending, fresh(running).seats[1].result) == ("resignation", "win")
    assert fresh(unbegun).status == "aborted"
    assert (iris.ratings.get().points, pine.ratings.get().points) == (1480, 1520)
    assert not Challenge.objects.waiting().exists()
    assert f"Deleted.{maple.pk}" in as_(iris).get(finished.get_absolute_url()).text
    for url in "/", "/ladder/", "/players/iris/", running.get_absolute_url():
        page = as_(iris).get(url)
        assert page.status_code == 200
        assert "/players/maple/" not in page.text


def test_nothing_personal_is_left(
    delete, client, capsys, as_, boss, iris, pine, django_capture_on_commit_callbacks
):
    player = factories.person("secret-old", email="secret@example.org", time_zone="Asia/Tokyo")
    access.rename(by=boss, player=player, name="secret-name", reason="Secret-old is rude")
    player.refresh_from_db()
    EmailAddress.objects.create(user=player, email=player.email, primary=True)
    client.post("/accounts/login/", {"login": player.username, "password": PASSWORD})
    assert UserSession.objects.exists()
    match = factories.match(player, iris, "c4 b3", SLOW)
    chat.say(seat=match.seats[0], text="secret chat")
    chat.say(seat=match.seats[1], text="Good luck")
    chat.keep_note(seat=match.seats[0], text="secret note")
    reports.report(reporter=player, player=iris, reason="abuse", text="secret report")
    reports.close(by=boss, report=Report.objects.get(), reason="secret-name is right")
    reports.report(reporter=iris, player=player, reason="name", text="Look at secret-name!")
    players.mute(by=boss, player=player, reason="Rude", until=timezone.now() + timedelta(days=1))
    deadlines.start_vacation(player=player, days=1)
    social.follow(by=iris, player=player)
    social.block(by=player, player=pine)
    social.mark_present(player.pk)
    Authenticator.objects.create(user=player, type="totp", data={"secret": "x"})
    Mail.objects.create(to="Secret@example.org", subject="Hello", text="Hello")
    Invitation.objects.create(note="secret friend", used_by=player)
    LogEntry.objects.log_actions(boss.pk, [player], CHANGE)

    as_(player)  # a session that allauth does not list
    with (
        mock.patch.object(nudges, "recheck_sessions") as recheck,
        mock.patch.object(erase_sessions, "apply_async", erase_sessions.apply),
        django_capture_on_commit_callbacks(execute=True),
    ):
        delete(player)
    recheck.assert_any_call(player.pk)
    call_command("dumpdata")
    assert "secret" not in capsys.readouterr().out.lower()
    player.refresh_from_db()
    assert (player.is_active, player.has_usable_password()) == (False, False)
    assert (player.time_zone, player.mute_reason, player.last_login) == ("", "", None)
    assert RetiredName.includes("Secret-Name")
    gone = Follow, Block, Presence, UserSession
    assert not any(model.objects.exists() for model in gone)
    assert not player.notices.exists()
    assert not player.vacations.exists()
    assert str(player.pk) not in [s.get_decoded()["_auth_user_id"] for s in Session.objects.all()]
    assert match.chat.get().text == "Good luck"


def test_a_real_name_is_erased_from_the_log_and_from_reports(boss, iris):
    zoe = factories.person("Zoe", real_name="Zoe Dupont")
    reports.report(reporter=iris, player=zoe, reason="abuse", text="It was zoe dupont.")
    deletion.delete_account(by=boss, player=zoe, reason="Zoe Dupont asked")
    assert Action.objects.get().reason == f"Deleted.{zoe.pk} asked"
    assert Report.objects.get().text == f"It was Deleted.{zoe.pk}."


def test_a_deleted_account_is_never_restored(time, admin, take, maple):
    take(admin, "suspend", maple, until="2030-01-16")
    take(admin, "erase", maple)
    assert take(admin, "restore", maple).status_code == 403
    assert take(admin, "password", maple).status_code == 403
    time.passes(timedelta(days=2))
    tasks.end_suspensions()
    assert not User.objects.get(pk=maple.pk).is_active


def test_the_sweep_finishes_a_deletion_that_was_cut_short(maple, iris):
    match = factories.match(maple, iris, "c4 b3", SLOW)
    with mock.patch.object(leavers, "clear_of"):
        deletion.delete_account(by=maple, player=maple, reason="Leaving")
    tasks.end_suspensions()
    assert (fresh(match).ending, fresh(match).ended_by) == ("resignation", 0)


@pytest.mark.parametrize("task_is_lost", [False, True])
def test_of_many_matches_the_live_ones_end_at_once_and_a_worker_ends_the_rest(
    maple, iris, monkeypatch, task_is_lost
):
    queued = []
    monkeypatch.setattr(leavers, "AT_ONCE", 2)
    monkeypatch.setattr(leavers, "enqueue", queued.append)
    slow = [factories.match(maple, iris, "c4 b3", SLOW) for _ in range(6)]
    live = factories.match(maple, iris, "c4 b3")
    deletion.delete_account(by=maple, player=maple, reason="Leaving")
    assert not fresh(live).is_playing
    assert sum(fresh(match).is_playing for match in slow) == 5
    if task_is_lost:
        queued.clear()
        tasks.end_suspensions()
        assert sum(fresh(match).is_playing for match in slow) == 3  # clocks wait behind the sweep
    [task] = queued
    assert app.amqp.router.route({}, task.task)["queue"].name == "solver"
    while queued:
        queued.pop()()
    assert {fresh(match).ending for match in [live, *slow]} == {"resignation"}


def test_the_password_is_needed_and_cannot_be_guessed_at_length(as_, maple):
    client = as_(maple)
    assert "What is kept" in client.get(DELETE).text
    assert client.post(DELETE).context["form"].errors
    for _ in range(5):
        assert "not your password" in client.post(DELETE, {"password": "wrong"}).text
    assert "Too many tries" in client.post(DELETE, {"password": PASSWORD}).text
    assert User.objects.get(pk=maple.pk).is_active


def test_the_last_superuser_stays(as_, admin, boss):
    other = factories.person(is_staff=True, is_superuser=True)
    as_(other).post(DELETE, {"password": PASSWORD})
    assert "only superuser" in admin.post(DELETE, {"password": PASSWORD}).text
    assert list(User.objects.filter(is_superuser=True, is_active=True)) == [boss]


def test_the_page_warns_only_of_matches_that_would_be_resigned(as_, maple, iris):
    factories.match(maple, iris, "c4 b3", SLOW)
    assert "You resign your running match" in as_(maple).get(DELETE).text
    maple.seats.update(left_by="resignation")  # as where a bot plays on for them
    assert "You resign your running match" not in as_(maple).get(DELETE).text


def test_a_guest_who_thinks_better_of_it_is_led_home(as_, db):
    assert re.search(r'href="/">\s*Keep my account', as_(guests.create()).get(DELETE).text)
