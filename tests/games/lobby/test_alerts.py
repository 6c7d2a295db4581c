"""Members who have asked are told when someone is looking for a match."""

import json
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from accounts import social
from accounts.models import Notice, User
from accounts.tasks import deliver_mail
from games.lobby import alerts, attendance, pairing, services
from games.lobby.presets import PRESETS
from games.lobby.tasks import clear_out, sweep_searches
from games.matches import deadlines
from games.matches.models import Match
from tests import factories

pytestmark = pytest.mark.usefixtures("time")
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
FAST, DAILY = PRESETS["okiya-fast"], PRESETS["okiya-daily"]


@pytest.fixture
def iris(settings, time):
    """She has asked, and her address is verified."""
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://okiya.test"
    iris = factories.person("iris", email="iris@example.org", search_alerts=True)
    EmailAddress.objects.create(user=iris, email=iris.email, verified=True, primary=True)
    return iris


@pytest.fixture
def after(time):
    def passed(duration):
        time.passes(duration)
        sweep_searches()
        deliver_mail()

    return passed


@pytest.fixture
def waits(after):
    """`waits(player)` is a search that has gone on for long enough to be announced."""

    def search(player, preset=FAST):
        made = pairing.join(player=player, preset=preset)
        attendance.hold(player.pk)
        after(alerts.FIRST_ROUND_AFTER)
        return made

    return search


def told():
    notices = Notice.objects.filter(kind=Notice.Kind.SEARCHING).order_by("pk")
    return [notice.player for notice in notices]


@pytest.mark.parametrize("mailing", ["at_once", "digest"])
def test_from_the_mail_to_the_match(mailing, as_, maple, iris, pine, waits, after, mailoutbox):
    User.objects.update(mailing=mailing, mailed_at=maple.date_joined)
    search = waits(maple)
    assert told() == [iris]
    assert search.invitation_path in as_(iris).get("/rules/").text
    after(10 * SECOND)
    [mail] = mailoutbox
    assert mail.subject.endswith(f"Someone wants to play Okiya ({FAST.terms.time_control})")
    assert f"https://okiya.test{search.invitation_path}" in mail.body

    page = as_(iris).get(search.invitation_path).text
    assert ("/pairing/okiya-fast/" in page, "maple" in page + mail.body) == (True, False)
    assert not Match.objects.exists()
    as_(iris).post("/pairing/okiya-fast/")
    assert (Match.objects.count(), told()) == (1, [])
    assert "no longer looking" in as_(iris).get(search.invitation_path, follow=True).text


def test_a_notice_that_has_been_seen_is_not_mailed(as_, maple, iris, waits, after, mailoutbox):
    as_(iris).get(waits(maple).invitation_path)
    after(MINUTE)
    assert (told(), mailoutbox) == ([iris], [])


def test_a_search_that_is_brief_or_has_no_page_tells_nobody(maple, iris, after):
    pairing.join(player=maple, preset=FAST)
    after(5 * SECOND)
    after(20 * SECOND)
    assert told() == []


@pytest.mark.parametrize(
    "end",
    [
        lambda maple, iris: pairing.leave_live_queues(player=maple),
        lambda maple, iris: pairing.leave(player=maple, search_id=maple.searches.get().pk),
        lambda maple, iris: pairing.join(player=factories.person(), preset=FAST),
        lambda maple, iris: services.withdraw_all(player=maple),
        lambda maple, iris: services.block(by=maple, player=iris),
        lambda maple, iris: services.block(by=iris, player=maple),
    ],
    ids=["stopped", "left", "paired", "suspended", "blocks", "is blocked"],
)
def test_a_notice_is_withdrawn_with_its_mail(end, maple, iris, waits, after, mailoutbox):
    waits(maple)
    assert told() == [iris]
    end(maple, iris)
    after(30 * SECOND)
    assert (told(), mailoutbox) == ([], [])


@pytest.mark.parametrize(("preset", "lasts"), [(FAST, 2 * MINUTE), (DAILY, timedelta(days=8))])
def test_a_notice_goes_when_its_search_runs_out(preset, lasts, maple, iris, waits, after):
    waits(maple, preset)
    assert told() == [iris]
    after(lasts)
    clear_out()
    assert told() == []


def test_only_those_who_could_play_now_are_told(maple, iris, waits):
    def asks(**fields):
        return factories.person(search_alerts=True, **fields)

    alerts.choose(player=maple, wanted=True)
    asks(time_zone="Pacific/Auckland"), asks(night_starts=9)
    asks(is_program=True), asks(is_active=False)
    social.block(by=asks(), player=maple)
    social.block(by=maple, player=asks())
    deadlines.start_vacation(player=asks(), days=1)
    factories.match(asks(), factories.person())
    with_a_bot = asks()
    factories.match(with_a_bot, factories.bot())
    waits(maple)
    assert told() == [iris, with_a_bot]


def test_a_search_that_outlasts_the_night_is_told_once_in_the_morning(maple, iris, waits, after):
    User.objects.filter(pk=iris.pk).update(time_zone="America/New_York")  # where it is 7:00
    waits(maple, DAILY)
    after(50 * MINUTE)
    assert told() == []
    after(10 * MINUTE)
    assert told() == [iris]
    after(3 * HOUR)
    assert told() == [iris]


def test_nobody_is_told_twice_in_two_hours(maple, iris, waits, time):
    for pause, expected in (SECOND, [iris]), (119 * MINUTE, []), (MINUTE, [iris]):
        time.passes(pause)
        waits(maple)
        assert told() == expected
        pairing.leave_live_queues(player=maple)


def test_a_crowd_is_told_a_few_at_a_time(maple, iris, waits, after, monkeypatch):
    monkeypatch.setattr(alerts, "TOLD_IN_A_ROUND", 2)
    User.objects.filter(pk=iris.pk).update(alerted_at=iris.date_joined - 3 * HOUR)
    never_told = [factories.person(search_alerts=True) for _ in range(2)]
    waits(maple, DAILY)
    after(9 * MINUTE)
    assert told() == never_told
    after(MINUTE)
    assert told() == [*never_told, iris]


def test_a_blocked_member_is_not_shown_the_search(as_, maple, pine, waits):
    social.block(by=maple, player=pine)
    assert as_(pine).get(waits(maple).invitation_path).url == "/lobby/"


def test_it_is_offered_while_the_queues_are_empty(as_, client, maple, pine):
    offer, own = "Tell me when someone wants to play", as_(maple)
    assert (offer in own.get("/").text, offer in client.get("/lobby/").text) == (True, False)
    waiting_page = pairing.join(player=pine, preset=FAST).get_absolute_url()
    assert (offer in own.get("/").text, offer in as_(pine).get(waiting_page).text) == (False, True)


def test_the_choice_is_a_preference_and_is_in_the_download(as_, maple):
    client = as_(maple)

    def downloaded():
        data = json.loads(client.post("/accounts/data/").getvalue())
        return data["preferences"]["search_alerts"]

    assert downloaded() is False
    for _ in range(2):
        client.post("/pairing/alerts/", {"alerts": "on"})
    assert downloaded() is True
    assert "Stop telling me" in client.get("/lobby/").text
    assert client.get("/accounts/").context["form"]["search_alerts"].value() is True
    client.post("/accounts/", {"theme": "system"})
    assert downloaded() is False
