"""Requests in the background that fail, and the chat, note and switches that depend on them."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts import guests, submissions
from accounts.models import Club, Submission, User
from tests import factories
from tests.factories import SLOW, fresh
from tests.live.browser.tab import PHONE, Tab, pair
from tests.servers import eventually

UNANSWERED = "The server did not answer"


@contextmanager
def routed(tab, path, handle):
    """Posts to this path go to `handle` instead of the site."""

    def choose(route):
        return handle(route) if route.request.method == "POST" else route.continue_()

    tab.page.route(f"**/{path}/", choose)
    yield
    tab.page.unroute(f"**/{path}/")


def cut(route):
    route.abort()


def broken(route):
    route.fulfill(status=502, body="<h1>Bad gateway</h1>")


def lose_the_answer(route):
    route.fetch()
    route.abort()


def given_another_token(tab):
    cookie = next(each for each in tab.page.context.cookies() if each["name"] == "csrftoken")
    tab.page.context.add_cookies([cookie | {"value": "a" * 32}])


class Note:
    def __init__(self, tab):
        self.tab, self.box, self.status = tab, tab.find("textarea"), tab.find("#note-status")
        tab.page.get_by_text("Private note").click()

    def is_saved_as(self, text, match):
        self.tab.until(lambda: fresh(match).seats[0].note == text)
        expect(self.status).to_have_text("Saved. Only you can read this.")
        expect(self.box).to_have_value(text)


def said_in(match):
    return list(match.chat.order_by("pk").values_list("text", flat=True))


def say(tab, text):
    tab.page.get_by_label("Message").fill(text)
    tab.page.keyboard.press("Enter")


def test_a_note_typed_offline_is_not_saved_until_the_network_is_back(visit):
    opener, _, match = pair(clock=SLOW)
    note = Note(tab := visit(opener, match).connected())
    note.box.fill("first")
    note.is_saved_as("first", match)
    tab.page.context.set_offline(True)
    note.box.fill("first\nsecond")
    expect(note.status).to_contain_text(f"Not saved. {UNANSWERED}")
    tab.page.context.set_offline(False)
    note.is_saved_as("first\nsecond", match)


def test_an_unsaved_note_survives_leaving_and_is_shown_to_nobody_else(visit):
    opener, answerer, match = pair(clock=SLOW)
    note = Note(tab := visit(opener, match))
    context, own = tab.page.context, tab.page.context.cookies()
    given_another_token(tab)  # so that the last try, as the page is left, fails too
    note.box.fill("try d1")
    expect(note.status).to_contain_text("Not saved")
    tab.go("/rules/")
    context.add_cookies(visit(answerer).page.context.cookies())
    expect(tab.go(match).find("textarea")).to_have_value("")
    assert fresh(match).seats[0].note == ""
    context.add_cookies(own)
    tab.go(match)
    note.is_saved_as("try d1", match)
    assert tab.page.evaluate("localStorage.length") == 0


def test_a_note_is_sent_when_the_page_is_left_at_once(visit):
    opener, _, match = pair(clock=SLOW)
    note = Note(tab := visit(opener, match))
    note.box.fill("in haste")
    tab.go("/rules/")
    eventually(lambda: fresh(match).seats[0].note == "in haste")


def test_a_note_whose_answer_was_lost_does_not_conflict_with_itself(visit):
    opener, _, match = pair(clock=SLOW)
    note = Note(tab := visit(opener, match))
    with routed(tab, "note", lose_the_answer):
        note.box.fill("one")
        expect(note.status).to_contain_text("Not saved")
    note.box.fill("one two")
    note.is_saved_as("one two", match)


@pytest.mark.parametrize(
    ("choice", "kept"),
    [("Keep both", "desk\n\nphone"), ("Keep mine", "phone"), ("Keep the other", "desk")],
)
def test_an_older_copy_of_a_note_overwrites_nothing_unasked(visit, choice, kept):
    opener, _, match = pair(clock=SLOW)
    desk, phone = Note(visit(opener, match)), Note(visit(opener, match, **PHONE))
    desk.box.fill("desk")
    desk.is_saved_as("desk", match)
    phone.box.fill("phone")
    expect(phone.status).to_contain_text("Not saved. This note has been changed")
    phone.tab.page.reload()
    expect(phone.tab.find("blockquote")).to_have_text("desk")
    assert fresh(match).seats[0].note == "desk"
    phone.tab.button(choice).click()
    phone.is_saved_as(kept, match)


def test_a_stale_token_asks_for_a_reload_which_saves_the_note(visit):
    opener, _, match = pair(clock=SLOW)
    note = Note(tab := visit(opener, match))
    given_another_token(tab)
    note.box.fill("try d1")
    expect(note.status).to_contain_text("Not saved. This page is out of date")
    tab.button("Reload").click()
    note.is_saved_as("try d1", match)


def test_the_login_page_is_no_answer_and_logging_in_brings_the_words_back(visit):
    opener, _, match = pair(clock=SLOW)
    tab = visit(opener, match).connected()
    cookies = tab.page.context.cookies()
    tab.page.context.clear_cookies(name="sessionid")  # the socket stays open, and says nothing
    tab.button("Mute").click()
    expect(tab.find("#failure")).to_contain_text("You are no longer logged in")
    say(tab, "hello")
    expect(tab.find("#say-problem")).to_have_text("Not sent. You are no longer logged in.")
    note = Note(tab)
    note.box.fill("try d1")
    expect(note.status).to_have_text("Not saved. You are no longer logged in.")
    expect(tab.find("[type=password]")).to_have_count(0)

    tab.link("Log in again").click()
    expect(tab.find("[type=password]")).to_be_visible()
    tab.page.context.add_cookies(cookies)
    tab.page.reload()  # which leads back to the match
    note.is_saved_as("try d1", match)
    expect(tab.page.get_by_label("Message")).to_have_value("hello")


def test_open_pages_go_to_the_login_page_when_the_club_becomes_private(visit):
    player, _, match = pair()
    member, *outsiders = (
        visit(each, match).connected() for each in (player, guests.create(), None)
    )
    Club.objects.update_or_create(defaults={"private": True})
    try:
        for tab in outsiders:
            expect(tab.page.get_by_role("heading", name="is for members only")).to_be_visible()
        member.take("c4")
        member.shows("c4")
    finally:
        Club.objects.update(private=False)


def test_typing_goes_on_while_lines_are_on_their_way(visit):
    opener, _, match = pair(clock=SLOW)
    tab, held = visit(opener, match), []
    with routed(tab, "chat", held.append):
        tab.page.get_by_label("Message").focus()
        tab.page.keyboard.type("one\ntwo\nthr")
        expect(tab.find("#unsent div p")).to_have_text(["one", "two"])
        for _ in range(2):
            tab.until(lambda: held).pop().continue_()
        expect(tab.find("#lines bdi")).to_have_text(["one", "two"])
    expect(tab.find("#unsent")).to_be_hidden()
    expect(tab.page.get_by_label("Message")).to_have_value("thr")


@pytest.mark.parametrize("failure", [cut, broken, lose_the_answer])
def test_a_failed_line_is_kept_and_said_once_even_much_later(visit, failure):
    opener, _, match = pair(clock=SLOW)
    tab = visit(opener, match)
    with routed(tab, "chat", failure):
        say(tab, "hello")
        expect(tab.find("#say-problem")).to_contain_text("Not sent")
    Submission.objects.update(created_at=timezone.now() - timedelta(hours=1))
    submissions.forget_old()
    tab.page.reload()
    expect(tab.page.get_by_label("Message")).to_have_value("hello")
    tab.button("Send").click()
    say(tab, "hello")
    say(tab, "bye")
    expect(tab.find("#lines bdi")).to_have_text(["hello", "hello", "bye"])
    assert said_in(match) == ["hello", "hello", "bye"]


def test_a_line_that_fails_while_the_next_is_typed_waits_beside_it(visit):
    opener, _, match = pair(clock=SLOW)
    tab, held = visit(opener, match), []
    with routed(tab, "chat", held.append):
        say(tab, "<b>one</b>")
        tab.page.keyboard.type("two")
        lose_the_answer(tab.until(lambda: held).pop())
    expect(tab.find("#unsent div")).to_have_text("<b>one</b>")
    tab.button("Try again").click()
    expect(tab.find("#unsent")).to_be_hidden()
    expect(tab.page.get_by_label("Message")).to_have_value("two")
    assert said_in(match) == ["<b>one</b>"]


def test_the_chat_box_goes_and_comes_with_a_mute_and_keeps_its_text(visit):
    opener, answerer, match = pair(clock=SLOW)
    tab, other = visit(opener, match).connected(), visit(answerer, match)
    box, player = tab.page.get_by_label("Message"), User.objects.filter(pk=opener.pk)
    box.fill("half a th")
    player.update(muted_until=timezone.now() + timedelta(days=1), mute_reason="Insults")
    say(other, "one")  # the socket says "chat"
    expect(tab.find("#lines")).to_contain_text("Insults")
    expect(box).to_be_hidden()
    player.update(muted_until=None)
    say(other, "two")
    expect(box).to_be_visible()
    expect(box).to_have_value("half a th")
    assert tab.loads == 1


def test_a_click_that_fails_says_so_until_one_succeeds(visit):
    opener, _, match = pair("c4 b3", clock=SLOW)
    tab = visit(opener, match)
    tab.page.route("**/?step=*", cut, times=1)
    tab.find("#step-back").click()
    expect(tab.find("#failure")).to_contain_text(UNANSWERED)
    tab.find("#step-back").click()
    expect(tab.headline).to_have_text("After move 1")
    assert tab.find("#failure").is_hidden()


def test_a_request_that_hangs_is_given_up(visit):
    opener, _, match = pair("c4 b3", clock=SLOW)
    tab = visit(opener, match)
    tab.page.evaluate("htmx.config.timeout = 200")
    tab.page.route("**/?step=*", lambda route: None)
    tab.find("#step-back").click()
    expect(tab.find("#failure")).to_contain_text(UNANSWERED)


@pytest.mark.slow
def test_a_page_says_when_its_lists_cannot_be_refreshed(visit):
    tab = visit(factories.person(), "/lobby/").connected()

    def refreshed():
        tab.page.evaluate("htmx.trigger(document.body, 'okiya:lobby')")
        tab.page.wait_for_timeout(300)
        return tab.find("#failure")

    tab.page.route("**/lobby/", broken)
    eventually(lambda: refreshed().is_visible())
    expect(tab.find("#failure")).to_contain_text("may be out of date")
    tab.page.unroute("**/lobby/")
    assert eventually(lambda: refreshed().is_hidden())


def switch(tab, player, label):
    tab.button(f"Menu for {player}").click()
    tab.find("#menu").get_by_label(label).click()
    tab.page.keyboard.press("Escape")


def test_a_switch_that_is_not_saved_goes_back_and_says_so(visit):
    player = factories.person(time_zone="UTC")
    tab = visit(player, "/")
    with routed(tab, "preference", cut):
        switch(tab, player, "Dark theme")
        expect(tab.find("#failure")).to_contain_text(UNANSWERED)
    expect(tab.page.get_by_label("Dark theme")).not_to_be_checked()
    expect(tab.find("html")).to_have_attribute("data-theme", "light")


def test_saving_preferences_keeps_what_the_menu_or_another_tab_changed(visit):
    player = factories.person(time_zone="UTC")
    tab = visit(player, "/accounts/")
    other = Tab(tab.page.context.new_page()).go("/accounts/")
    switch(tab, player, "Dark theme")
    expect(tab.find("[name=theme][value=dark]")).to_be_checked()
    tab.find("[name=sound]").uncheck()
    other.find("[name=confirm_moves]").check()
    for each in tab, other:
        each.button("Save preferences").click()
        expect(each.find(".notice.success")).to_be_visible()
    player.refresh_from_db()
    assert (player.theme, player.sound, player.confirm_moves) == ("dark", False, True)


def test_the_form_can_undo_what_the_menu_changed(visit):
    player = factories.person(time_zone="UTC")
    tab = visit(player, "/accounts/")
    switch(tab, player, "Dark theme")
    expect(tab.find("[name=theme][value=dark]")).to_be_checked()
    tab.page.get_by_label("Same as my device").check()
    tab.button("Save preferences").click()
    expect(tab.find(".notice.success")).to_be_visible()
    assert User.objects.get(pk=player.pk).theme == "system"
