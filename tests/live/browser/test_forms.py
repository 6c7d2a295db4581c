"""Ordinary forms, when the server is slow or the hand is quick."""

import time

from playwright.sync_api import expect

from accounts.models import User
from games.matches.models import Match
from tests import factories
from tests.factories import PASSWORD


def test_a_slow_change_of_password_ends_on_its_confirmation(visit):
    tab = visit(None, "/accounts/signup/")
    tab.sign_up("patient")
    tab.go("/accounts/password/change/").connected()

    def answer_late(route):
        time.sleep(6)
        answer = route.fetch(max_redirects=0)
        time.sleep(1)  # in which the socket hears that its session has ended
        route.fulfill(response=answer)

    tab.page.route("**/password/change/", answer_late, times=1)
    tab.page.fill("[name=oldpassword]", PASSWORD)
    for name in "password1", "password2":
        tab.page.fill(f"[name={name}]", "another-path-7")
    tab.button("Change password").click()
    expect(tab.find("main")).to_contain_text("Your new password is set.")
    expect(tab.page).to_have_url("/accounts/")


def test_logging_out_works_straight_after_a_download(visit):
    player = factories.person()
    tab = visit(player, "/accounts/")
    with tab.page.expect_download():
        tab.find("#data button").click()
    tab.button(f"Menu for {player}").click()
    tab.find("#menu").get_by_role("button", name="Log out").click()
    expect(tab.find("header").get_by_role("link", name="Log in")).to_be_visible()


def test_a_double_click_without_scripts_starts_one_match(visit):
    player = factories.person()
    tab = visit(player, "/play/", java_script_enabled=False)
    box = tab.find("form.new-match button.primary")
    box.scroll_into_view_if_needed()
    place = box.bounding_box()
    tab.page.mouse.dblclick(place["x"] + 20, place["y"] + 10, delay=20)
    expect(tab.find("#garden")).to_be_visible()
    assert tab.page.url.endswith(Match.objects.of(player.pk).get().get_absolute_url())


def test_going_back_to_a_form_and_sending_it_again_starts_another(visit):
    tab = visit(factories.person(), "/play/")
    tab.button("Start the match").click()
    first = tab.match_id
    tab.page.go_back()
    tab.button("Start the match").click()
    assert tab.match_id != first


def test_a_suspended_players_open_page_says_why(visit):
    boss, player = factories.person(is_staff=True, is_superuser=True), factories.person()
    tab = visit(player, "/lobby/").connected()
    admin = visit(boss, f"/admin/accounts/user/{player.pk}/suspend/")
    admin.page.fill("[name=reason]", "Rude chat")
    admin.find("button.measure.main").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("Reason: Rude chat")


def test_deleting_an_account_erases_its_unsent_words_in_this_browser(visit):
    tab = visit(None, "/accounts/signup/")
    tab.sign_up("leaver")
    leaver = User.objects.get(username="leaver")
    tab.go(factories.match(leaver, factories.person(), clock=factories.SLOW))
    tab.page.fill("#say [name=text]", "Half a thought")
    tab.page.evaluate("localStorage.setItem('okiya.draft.chat.1.0', 'another player')")
    tab.go("/accounts/delete/")
    assert tab.page.evaluate("localStorage.length") == 2
    tab.page.fill("[name=password]", PASSWORD)
    tab.button("Delete my account").click()
    expect(tab.find("main")).to_contain_text("Your account has been deleted.")
    assert tab.page.evaluate("Object.keys(localStorage)") == ["okiya.draft.chat.1.0"]


def test_a_half_written_report_outlasts_the_page_and_goes_once_it_is_sent(visit):
    address = f"/report/{factories.person()}/"
    tab = visit(factories.person(), address)
    tab.page.fill("[name=text]", "They were rude")
    tab.go("/").go(address)
    expect(tab.find("[name=text]")).to_have_value("They were rude")
    tab.page.select_option("[name=reason]", index=1)
    tab.button("Send report").click()
    expect(tab.find("#report")).to_have_count(0)
    assert tab.page.evaluate("localStorage.length") == 0
