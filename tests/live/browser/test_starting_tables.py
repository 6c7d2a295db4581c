"""A table for two to four, and quick pairing for one, as the people at them see it."""

from playwright.sync_api import expect

from games.matches import services
from games.matches.models import Match
from games.matches.terms import Terms
from tests import factories
from tests.live.browser.tab import PHONE


def test_a_table_fills_before_its_makers_eyes_and_starts_with_bots(visit):
    maker, friend = factories.person(), factories.person()
    host, watcher = visit(maker, "/play/?game=iki"), visit(factories.person(), "/lobby/")
    expect(host.find("[name=seats]:checked")).to_have_value("2")
    host.find("[value=anyone]").check()
    expect(host.page.get_by_role("radio", name="2 to 4")).to_be_checked()
    host.button("Post the challenge").click()

    guest = visit(friend, "/lobby/", **PHONE)
    guest.find("#open-challenges .row", has_text=maker.username).get_by_role("button").click()
    expect(host.button("Start with 2 players")).to_be_visible()
    expect(watcher.find("#open-challenges")).to_contain_text(f"With {friend}")

    host.find("#start-with-Tedai").dblclick()
    assert host.match_id == guest.match_id
    seats = Match.objects.of(maker.pk).get().seats
    assert list(map(str, seats)) == [maker.username, friend.username, "Tedai 1", "Tedai 2"]


def test_one_player_leaves_during_the_draft_and_the_others_play_on(visit):
    players = [factories.person() for _ in range(3)]
    match = services.start(terms=Terms("iki", {}, factories.SLOW, rated=True), players=players)
    leaver, stayer = visit(players[0], match).connected(), visit(players[1], match).connected()
    leaver.button("Leave the match").click()
    expect(leaver.find("main")).to_contain_text("The match went on without you")
    expect(stayer.find("main")).to_contain_text(f"won or lost against {players[0]}")
    assert factories.fresh(match).is_playing


def test_a_number_of_players_that_was_chosen_by_hand_stays(visit):
    tab = visit(factories.person(), "/play/?game=iki")
    tab.find("[name=seats][value='3']").check()
    tab.find("[value=link]").check()
    expect(tab.page.get_by_role("radio", name="2 to 3")).to_be_checked()


def test_two_who_are_paired_see_the_countdown_and_then_the_board(visit):
    tabs = [visit(factories.person(), "/lobby/") for _ in range(2)]
    for tab in tabs:
        tab.find("#join-iki-unhurried").click()
    expect(tabs[0].find("#gathering")).to_contain_text("2 players are ready")
    assert tabs[0].match_id == tabs[1].match_id
