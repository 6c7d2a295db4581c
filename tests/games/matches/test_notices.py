"""What correspondence players are told, on the site and by mail."""

import re
from datetime import UTC, datetime, timedelta
from unittest import mock
from zoneinfo import ZoneInfo

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.test import Client
from django.utils import timezone

from accounts.models import Club, Notice, User
from accounts.notifications import notices
from accounts.tasks import clear_out, deliver_mail
from games.lobby import services as lobby
from games.matches import deadlines, outages, services
from games.matches.tasks import sweep_matches, sweep_vacations
from games.matches.terms import TimeControl
from tests import factories
from tests.factories import OPENER_LINE, SLOW, fresh

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def maple(settings, time):
    """The one with a verified address. The others get no mail."""
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://okiya.test"
    maple = factories.person("maple", email="maple@example.org")
    EmailAddress.objects.create(user=maple, email=maple.email, verified=True, primary=True)
    return maple


@pytest.fixture
def mail_after(time, mailoutbox):
    """The subjects of what is mailed when this much time has passed."""

    def subjects(duration):
        before = len(mailoutbox)
        time.passes(duration)
        for task in [sweep_vacations, sweep_matches, deliver_mail] * 2:
            task()
        return [mail.subject.removeprefix("Okiya: ") for mail in mailoutbox[before:]]

    return subjects


def prefers(player, **preferences):
    User.objects.filter(pk=player.pk).update(**preferences)
    player.refresh_from_db()


def told(player):
    return [str(notice) for notice in player.notices.order_by("pk")]


def test_from_challenge_to_time_out(maple, iris, mail_after, mailoutbox):
    offer = lobby.challenge(challenger=iris, terms=factories.terms(SLOW), opponents=[maple])
    assert mail_after(MINUTE) == ["iris challenges you"]
    with factories.loaded_dice():
        match = factories.play(lobby.accept(challenge_id=offer.pk, player=maple).match, "c4 b3 c3")
    assert mail_after(HOUR) == ["Your turn against iris"]
    assert f"https://okiya.test/matches/{match.pk}/" in mailoutbox[-1].body
    assert mail_after(2 * DAY) == []
    assert mail_after(12 * HOUR) == ["Your time is running out against iris"]
    assert mail_after(10 * HOUR) == []
    assert mail_after(HOUR) + mail_after(MINUTE) == ["You lost your match against iris"]
    assert told(iris) == ["You won your match against maple"]


@pytest.mark.parametrize("moves", ["", "c4"])
def test_both_are_told_of_a_no_show(maple, iris, mail_after, moves):
    factories.match(maple, iris, moves, SLOW)
    mail_after(3 * DAY)
    assert told(maple) + told(iris) == [
        "Your match against iris was aborted",
        "Your match against maple was aborted",
    ]


def test_live_play_mails_nothing(maple, iris, mail_after):
    lobby.challenge(challenger=iris, terms=factories.terms(), opponents=[maple])
    factories.match(maple, iris, OPENER_LINE)
    assert (mail_after(2 * MINUTE), told(maple)) == ([], ["iris challenges you"])


def test_a_turn_that_is_seen_or_played_is_not_mailed(maple, iris, as_, mail_after):
    as_(maple).get(factories.match(maple, iris, clock=SLOW).get_absolute_url())
    factories.match(maple, iris, "c4", SLOW)
    assert mail_after(HOUR) == []


def test_at_once_is_at_most_one_mail_an_hour(maple, iris, pine, mail_after):
    factories.match(maple, iris, clock=SLOW)
    assert mail_after(MINUTE) == ["Your turn against iris"]
    for opponent in pine, iris:
        factories.match(maple, opponent, clock=SLOW)
        assert mail_after(29 * MINUTE) == []
    assert mail_after(2 * MINUTE) == ["Your turn against pine (and 1 more)"]


def test_a_digest_comes_in_the_local_morning_and_lists_turns_even_if_seen(
    maple, iris, as_, mail_after
):
    prefers(maple, mailing="digest", digest_hour=7, time_zone="Asia/Tokyo")  # where it is 21:00
    as_(maple).get(factories.match(maple, iris, clock=SLOW).get_absolute_url())
    factories.match(maple, iris, OPENER_LINE, SLOW)
    assert mail_after(10 * HOUR - MINUTE) == []
    assert mail_after(MINUTE) == ["Your turn against iris (and 1 more)"]
    assert mail_after(DAY) == []


@pytest.mark.parametrize("mailing", ["at_once", "digest"])
def test_several_warnings_are_one_mail_that_is_never_held_back(
    maple, iris, pine, mail_after, mailoutbox, mailing
):
    prefers(maple, mailing=mailing)
    for opponent in iris, pine:
        factories.match(maple, opponent, clock=TimeControl(days=5))
    mail_after(4 * DAY - MINUTE)
    assert mail_after(MINUTE) == ["Your time is running out in 2 matches. Move, or take a vacation"]
    assert "Move by Sunday 20 January, 12:00 UTC." in mailoutbox[-1].body
    assert "https://okiya.test/matches/short-of-time/" in mailoutbox[-1].body


def test_a_warning_that_would_fall_at_night_comes_the_evening_before(
    maple, iris, mailoutbox, mail_after
):
    prefers(maple, time_zone="America/New_York")  # 07:00 there, so a fifth is left at 02:12
    factories.match(maple, iris, clock=TimeControl(days=1))
    mail_after(14 * HOUR - MINUTE)
    assert mail_after(MINUTE) == ["Your time is running out against iris"]
    assert "Move by Wednesday 16 January, 07:00 EST." in mailoutbox[-1].body


def test_mail_and_warning_follow_a_deadline_that_moves(maple, iris, time, mail_after, mailoutbox):
    match = factories.match(maple, iris, clock=TimeControl(days=5))
    deadlines.extend_deadline(match_id=match.pk, by=DAY)
    mail_after(MINUTE)
    assert "Move by Monday 21 January, 12:00 UTC." in mailoutbox[-1].body
    time.passes_unserved(2 * DAY)
    outages.beat()
    assert mail_after(5 * DAY - HOUR) == []
    assert mail_after(HOUR) == ["Your time is running out against iris"]


def test_nobody_comes_back_from_vacation_to_a_running_clock_unwarned(maple, iris, mail_after):
    factories.match(maple, iris, clock=TimeControl(days=1))
    assert "Your time is running out against iris" in mail_after(20 * HOUR)
    deadlines.start_vacation(player=maple, days=14)
    assert mail_after(14 * DAY - 13 * HOUR) == []
    assert mail_after(HOUR) == ["Your vacation ends within a day, and your clocks will run again"]
    assert mail_after(12 * HOUR) == [
        "Your clock is running again against iris, with little time left"
    ]


def test_a_mail_server_that_was_down_gets_no_backlog(maple, iris, mail_after, monkeypatch):
    with monkeypatch.context() as down:
        down.setattr(EmailMessage, "send", mock.Mock(side_effect=OSError))
        for _ in range(3):
            match = factories.match(maple, iris, clock=SLOW)
            mail_after(2 * HOUR)
    factories.play(match, "c4")
    assert [mail_after(HOUR) for _ in range(3)] == [["Your turn against iris"]] * 2 + [[]]


def test_a_vacation_neither_doubles_nor_skips_the_warning(maple, iris, mail_after):
    factories.match(maple, iris, clock=TimeControl(days=5))
    subjects = mail_after(3 * DAY)
    for _ in range(2):
        deadlines.start_vacation(player=maple, days=4)
        subjects += mail_after(4 * DAY) + mail_after(DAY - MINUTE) + mail_after(MINUTE / 2)
    assert sum("running out" in subject for subject in subjects) == 1


@pytest.mark.parametrize(
    ("zone", "eve"),
    [
        ("Europe/London", (3, 30)),
        ("Europe/London", (10, 26)),
        ("America/New_York", (3, 9)),
        ("America/New_York", (11, 2)),
        ("Australia/Sydney", (4, 6)),
        ("Australia/Sydney", (10, 5)),
    ],
)
def test_daylight_saving_changes_no_deadline_and_no_reminder(
    maple, iris, time, mail_after, zone, eve
):
    prefers(maple, mailing="digest", time_zone=zone)
    noon = datetime(2030, *eve, 12, tzinfo=ZoneInfo(zone))
    assert noon.utcoffset() != (noon + DAY).utcoffset()
    time.passes(noon.astimezone(UTC) - timezone.now())
    match = factories.match(maple, iris, "c4 b3", TimeControl(days=1))
    assert match.deadline - timezone.now() == 24 * HOUR

    mailed = [
        (subject[:9], timezone.localtime(timezone=maple.zone).hour)
        for _ in range(23)
        for subject in mail_after(HOUR)
    ]
    assert sorted(subject for subject, _ in mailed) == ["Your time", "Your turn"]
    assert ("Your turn", 8) in mailed
    assert all(8 <= hour < 22 for _, hour in mailed)
    assert fresh(match).is_playing


def test_only_a_verified_address_gets_mail(maple, iris, mail_after):
    EmailAddress.objects.update(verified=False)
    factories.match(maple, iris, clock=SLOW)
    assert mail_after(2.9 * DAY) == []
    assert len(told(maple)) == 2


def test_one_click_unsubscribes_but_a_link_scanner_does_not(maple, iris, mail_after, mailoutbox):
    factories.match(maple, iris, clock=SLOW)
    mail_after(MINUTE)
    headers, program = mailoutbox[0].extra_headers, Client(enforce_csrf_checks=True)
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.fullmatch(r"<https://okiya.test(.+)>", headers["List-Unsubscribe"])[1]
    assert path in mailoutbox[0].body

    assert "Stop notices" in program.get(path).text
    assert program.post(path.replace(f"/{maple.pk}:", f"/{iris.pk}:")).status_code == 404
    assert "You are unsubscribed" in program.post(path, {"List-Unsubscribe": "One-Click"}).text
    assert mail_after(2.9 * DAY) == []


def test_the_sites_name_stays_text_in_mail(maple, iris, mail_after, mailoutbox):
    Club.objects.create(name="<b>Go\nBcc: x@example.org")
    factories.match(maple, iris, clock=SLOW)
    assert mail_after(MINUTE) == ["<b>Go Bcc: x@example.org: Your turn against iris"]
    assert "<b>Go" not in mailoutbox[0].alternatives[0].content


def test_a_moderators_word_stays_until_it_is_acknowledged(maple, iris, as_):
    board, client = factories.match(maple, iris).get_absolute_url(), as_(maple)
    notices.tell(maple, notices.Kind.MODERATION, "Be kind", path=board)
    assert all("Understood" in client.get(page).text for page in (board, "/notices/", "/"))
    as_(iris).post(f"/notices/{maple.notices.get().pk}/seen/")
    assert "Understood" in client.get("/").text
    assert (
        "Understood"
        not in client.post(f"/notices/{maple.notices.get().pk}/seen/", follow=True).text
    )


def test_the_hourly_clear_out_drops_old_notices(maple, time):
    notices.tell(maple, notices.Kind.MATCH_OVER, "Old")
    time.passes(notices.KEPT_FOR + MINUTE)
    notices.tell(maple, notices.Kind.MATCH_OVER, "New")
    clear_out()
    assert told(maple) == ["New"]


def test_the_header_counts_news_until_the_list_is_read(maple, iris, as_):
    services.resign(match_id=factories.match(maple, iris, clock=SLOW).pk, player_id=iris.pk)
    client = as_(maple)
    assert "badge quiet" in client.get("/").text
    assert "You won your match against iris" in client.get("/notices/").text
    assert "badge quiet" not in client.get("/").text
    assert not Notice.objects.get(player=iris).seen
