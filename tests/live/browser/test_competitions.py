"""Whole competitions in real browsers. Only the long waits are cut short, in the database."""

import re

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.competitions.models import Competition
from games.matches.models import Match
from tests import factories
from tests.games.competitions import hosting
from tests.games.competitions.hosting import fresh, members, people, running, seated
from tests.games.matches.test_stand_ins import step
from tests.live.browser.tab import PHONE
from tests.live.browser.test_iki import serious_faults
from tests.servers import eventually

pytestmark = pytest.mark.slow


def bring_forward(competition, column):
    """Make the time in this column come now."""
    now = timezone.now()
    changes = {column: now, "due_at": now, "reminded": True, "revision": F("revision") + 1}
    Competition.objects.filter(pk=competition.pk).update(**changes)


def fits(tab):
    return tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def play_until(condition, tabs):
    """Each takes the first tile on offer. Nobody touches anything else: matches come to them."""

    def play():
        for tab in tabs:
            if tab.find(".unattended").count():  # a long wait ends in "Are you there?"
                tab.page.keyboard.press("Shift")
            for tile in tab.find(".my-turn #garden .legal").all()[:1]:
                tile.click()
        return condition()

    eventually(play, seconds=120)


def test_five_finish_an_arena_one_of_them_late_and_one_walking_away(visit):
    host, *regulars, walker, late = field = people(5)
    calm = {"reduced_motion": "reduce"}
    hosts_tab = visit(host, "/competitions/", **calm)
    hosts_tab.link("Organise an arena").click()
    hosts_tab.page.fill("[name=name]", "Tuesday arena")
    hosts_tab.find("[name=format][value=single]").check()
    hosts_tab.button("Create the competition").dblclick()
    hosts_tab.page.wait_for_url(re.compile(r"/competitions/\d+/$"))
    arena = Competition.objects.get(name="Tuesday arena")
    tabs = [hosts_tab, *(visit(player, arena, **calm, **PHONE) for player in regulars)]
    walkers_tab = visit(walker, arena)
    for tab in *tabs, walkers_tab:
        tab.button("Join").click()
        expect(tab.page.get_by_text("You have joined.")).to_be_visible()
    screen = visit(None, f"{arena.get_absolute_url()}projector/")
    expect(hosts_tab.find(".cross-table tbody tr")).to_have_count(4)
    hosts_tab.button("Start now").click()
    hosts_tab.button("Yes, start").click()

    deserted = Match.objects.filter(pk=walkers_tab.match_id)  # who has left the page open
    play_until(lambda: deserted.filter(waiting_for=walker, awaits_players=False), tabs)
    deserted.update(deadline=timezone.now())
    expect(walkers_tab.find("#next")).to_contain_text("You are taking a break")
    tabs.append(visit(late, arena, **calm))
    tabs[-1].button("Join").click()
    finished = Match.objects.filter(origin=arena.get_absolute_url(), ending="played_out")
    play_until(lambda: all(finished.of(p.pk) for p in field if p != walker), tabs)
    play_until(lambda: running(arena), tabs)
    bring_forward(arena, "ends_at")
    play_until(lambda: fresh(arena).is_over, tabs)

    standings = hosting.table(arena)
    assert dict(standings)[walker] == 0
    assert sum(points for _, points in standings) == finished.count() + 1
    expect(screen.find(".champion").first).to_have_text(f"{standings[0][0]} wins")
    expect(screen.find("tbody .name")).to_have_text([str(player) for player, _ in standings])
    phone = tabs[1].go(arena)
    assert fits(phone)
    assert not serious_faults(phone) + serious_faults(screen)
    expect(phone.go(standings[0][0]).find("#trophies")).to_contain_text("Tuesday arena")
    assert not hosting.faults()


def test_leaving_an_arenas_page_ends_the_presence_at_once(visit):
    player = factories.person()
    arena = hosting.started("arena", [player])
    tab = visit(player, arena)
    expect(tab.find(".countdown")).to_have_text(re.compile(r"^59:\d\d$"))
    assert arena.entrant(player.pk).present_until
    tab.go("about:blank")
    eventually(lambda: not arena.entrant(player.pk).present_until)


@pytest.mark.parametrize("game", ["okiya", "iki"])
def test_a_league_runs_two_seasons_with_promotion_a_vacation_and_a_deleted_entrant(visit, game):
    field, newcomer = people(9), factories.person()
    holidaymaker, relegated, climber, leaver = field[3], field[4], field[5], field[8]
    first = hosting.organise("league", field, game=game, repeats=True)
    organiser = visit(first.organiser, first)
    organiser.button("Start now").click()
    organiser.button("Yes, start").dblclick()
    expect(organiser.find(".result.playing")).to_have_count(32 if game == "okiya" else 36)

    phone = visit(climber, "/", **PHONE)
    phone.find("#competitions").get_by_text(str(first)).tap()
    phone.find("#competition .row.linked a").first.tap()
    match = Match.objects.get(pk=phone.match_id)
    expect(phone.link(str(first))).to_be_attached()
    expect(phone.button("Abort")).to_have_count(0)
    if game == "okiya":
        phone.find(".my-turn #garden .legal").first.tap()
        eventually(lambda: factories.fresh(match).steps)

    away = visit(holidaymaker, "/accounts/")
    away.button("Start vacation").click()
    expect(away.button("End vacation")).to_be_visible()
    gone = visit(leaver, "/accounts/delete/")
    gone.page.fill("[type=password]", factories.PASSWORD)
    gone.find("main form .primary").click()
    eventually(lambda: not Match.objects.being_played_by(leaver.pk))
    late = visit(newcomer, first)
    late.button("Join the next season").click()
    expect(late.page.get_by_text("You have joined for the next season.")).to_be_visible()

    held_up = next(
        m for m in running(first) if holidaymaker in seated(m) and relegated not in seated(m)
    )
    while held_up.waiting_for != holidaymaker:
        held_up = step(held_up)
    assert held_up.stopped
    for match in running(first):
        if match != held_up:
            hosting.decide(match, field)
    eventually(lambda: first.pairings.filter(outcome="").count() == 1)
    expect(phone.go(first).find(".to-play a")).to_have_count(1)
    bring_forward(first, "ends_at")
    eventually(lambda: fresh(first).is_over)
    expect(phone.go(first).find(".champion")).to_be_visible()
    expect(phone.find("tr[aria-current] .up")).to_be_visible()
    assert fits(phone)
    assert not serious_faults(phone)

    phone.link("The next season").tap()
    expect(phone.page.get_by_text("You have joined.")).to_be_visible()
    second = fresh(first).next
    bring_forward(second, "starts_at")
    eventually(lambda: len(running(second)) == (16 if game == "okiya" else 9))
    assert climber in members(second, 1)
    assert {relegated, newcomer} <= members(second, 2)
    assert leaver not in members(second, 1) | members(second, 2)
    for match in running(second):
        hosting.decide(match, [climber, *field, newcomer])
    eventually(lambda: fresh(second).is_over)
    expect(phone.go(climber).find("#trophies .name")).to_have_text([str(second), str(first)])
    assert not hosting.faults()
