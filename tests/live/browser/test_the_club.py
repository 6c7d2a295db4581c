"""Pairing, correspondence and moderation from end to end. Long waits pass by moving a column."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Notice, User
from games.matches.models import Match
from tests import factories
from tests.factories import OPENER_LINE, SLOW, fresh
from tests.live.browser.tab import PHONE, act_elsewhere, pair
from tests.servers import eventually

HIDE_TAB = "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
SHOW_TAB = "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture(scope="module")
def site_env(mailbox):
    return {"EMAIL_URL": mailbox.url}


def mail_is_due(player, kind):
    waiting = Notice.objects.filter(player=player, kind=kind, mail_at__isnull=False)
    User.objects.filter(pk=player.pk).update(mailed_at=None)
    eventually(lambda: waiting.update(mail_at=timezone.now()))


@pytest.mark.slow
def test_two_are_paired_one_walks_away_and_the_other_claims_the_win(visit):
    players = factories.person(), factories.person()
    tabs = {players[0]: visit(players[0], "/"), players[1]: visit(players[1], "/lobby/", **PHONE)}
    for tab in tabs.values():
        tab.page.get_by_role("button", name="3 min + 3 s").click()
    (match_id,) = {tab.match_id for tab in tabs.values()}
    match = Match.objects.get(pk=match_id)
    leaver = tabs.pop(match.waiting_for)
    (stayer,) = tabs.values()
    expect(stayer.find(".controls")).to_contain_text("Win +20")

    for tab in leaver, stayer:
        tab.find(".my-turn #garden .legal").first.click()
    expect(leaver.tokens).to_have_count(2)
    leaver.page.close()
    expect(stayer.find(".controls")).to_contain_text("has left")
    expect(stayer.find("[data-enables=claim]")).to_have_text(re.compile(r"0:[012]\d"))
    expect(stayer.button("Claim the win")).to_be_disabled()

    Match.objects.filter(pk=match_id).update(
        claim_at=timezone.now() + timedelta(seconds=2), revision=F("revision") + 1
    )
    stayer.button("Claim the win").click()
    expect(stayer.headline).to_have_text("You win")
    expect(stayer.find(".near .change")).to_have_text("+20")


@pytest.mark.slow
def test_correspondence_through_notice_reminder_vacation_and_time_out(site, visit, mailbox):
    rival, player, match = pair("c4 b3", clock=SLOW)
    User.objects.filter(pk=player.pk).update(email="slow@example.org")
    EmailAddress.objects.create(user=player, email="slow@example.org", verified=True, primary=True)
    tab, rivals = visit(player, timezone_id="Asia/Tokyo"), visit(rival, match)
    tab.page.add_init_script(HIDE_TAB)
    tab.go(match).connected()

    rivals.take("c3")
    tab.shows("c4 b3 c3")
    mail_is_due(player, "your_turn")
    text = mailbox.text_of(f"Your turn against {rival}")  # though the board was open, unseen
    assert f"{site.url}{match.get_absolute_url()}" in text
    assert " JST." in text
    tab.page.evaluate(SHOW_TAB)
    eventually(player.notices.filter(seen=True).exists)

    row = Match.objects.filter(pk=match.pk)
    now = timezone.now()
    began, deadline = now - timedelta(hours=62), now + timedelta(hours=10)
    row.update(clock_started_at=began, deadline=deadline, warn_at=now)
    mailbox.text_of("Your time is running out")

    tab.go("/accounts/").page.get_by_label("Number of days").fill("7")
    tab.button("Start vacation").click()
    expect(rivals.find(".controls")).to_contain_text(f"{player} is on vacation")
    tab.button("End vacation").click()
    expect(rivals.find(".controls")).to_contain_text(f"{player} must move by")
    assert fresh(match).deadline < timezone.now() + timedelta(hours=10)

    row.update(deadline=timezone.now())
    expect(rivals.prompt).to_have_text(f"{player} ran out of time.")
    mail_is_due(player, "match_over")
    tab.go(re.search(r"Unsubscribe: (\S+)", mailbox.text_of("You lost your match"))[1])
    tab.button("Unsubscribe").click()
    expect(tab.find("h1")).to_have_text("You are unsubscribed")
    assert len(mailbox) == 3


@pytest.mark.slow
def test_a_moderator_handles_a_report_through_to_annulment(site, visit):
    cheat, victim, match = pair(OPENER_LINE)
    cheats, victims = visit(cheat, match), visit(victim, match).connected()
    cheats.page.get_by_label("Message").fill("<b>my solver</b> says thanks")
    cheats.button("Send").click()
    expect(victims.find("#lines")).to_contain_text("<b>my solver</b> says thanks")
    expect(cheats.page.get_by_label("Message")).to_have_value("")
    victims.link("Report").click()
    victims.find("[name=reason]").select_option("engine")
    victims.button("Send report").click()

    moderator = factories.person(is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    admin = visit(moderator, "/admin/")
    admin.page.get_by_role("link", name="open report").click()
    admin.page.get_by_role("link", name=f"on {cheat}").click()
    expect(admin.find("#content")).to_contain_text("<b>my solver</b> says thanks")
    for step in "Annul match", "Close report":
        admin.link(step).click()
        admin.find("[name=reason]").fill("Admitted engine help")
        admin.button(step).click()
    expect(admin.find("#content h1")).to_have_text("Reports")
    assert victim.reports_made.get().note == "Admitted engine help"

    victims.go(match)
    expect(victims.find("#from-moderators")).to_contain_text("annulled your match")
    assert [each.ratings.get().points for each in (cheat, victim)] == [1500, 1500]


def test_a_guest_plays_with_confirmation_and_keeps_it_all_on_signing_up(visit):
    tab = visit(None, "/", **PHONE)
    tab.button("Play now").click()
    match = Match.objects.get(pk=tab.match_id)
    tab.find(".menu-button").click()
    tab.page.get_by_label("Confirm each move").check()
    tab.page.keyboard.press("Escape")
    tab.until(User.objects.filter(is_guest=True, confirm_moves=True).exists)

    tab.find(".my-turn #garden .legal").first.click()
    expect(tab.find(".chosen")).to_be_visible()
    assert not match.moves.filter(seat=0).exists()
    tab.button("Confirm the move").click()
    eventually(match.moves.filter(seat=0).exists)

    tab.go("/accounts/signup/").page.fill("[name=email]", "kiku@example.org")
    tab.sign_up("kiku")
    player = fresh(match).seats[0].player
    assert (player.username, player.confirm_moves) == ("kiku", True)


def test_a_note_saves_itself_and_typing_survives_a_move(site, visit):
    opener, answerer, match = pair("c4")
    tab = visit(opener, match).connected()
    tab.page.get_by_text("Private note").click()
    tab.find("textarea").fill("try d1")
    act_elsewhere(site, match, answerer, move="b3")
    tab.shows("c4 b3")
    expect(tab.find("textarea")).to_be_focused()
    expect(tab.find("#note-status")).to_contain_text("Saved")
    assert fresh(match).seats[0].note == "try d1"
