"""The admin's buttons under a double click, and what a player's open page shows of them."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.moderation.admin.measures import page_of
from tests import factories
from tests.factories import SLOW, fresh
from tests.live.browser.tab import PHONE, pair

# A second press while the first is on its way. Playwright's own would wait for the next page.
PRESS_TWICE = "(button, gap) => { button.click(); setTimeout(() => button.click(), gap); }"


@pytest.fixture
def boss(site):
    return factories.person(is_staff=True, is_superuser=True)


def confirm(tab, row, slug, **typed):
    tab.go(page_of(row, slug))
    for name, value in ({"reason": "Be kind"} | typed).items():
        tab.find(f"[name={name}]").fill(value)
    tab.find(".measure.main").click()
    expect(tab.find(".messagelist")).to_have_text("Done. It is in the moderation log.")


def test_a_double_click_acts_once_and_ends_on_the_right_page(visit, network, boss):
    player, _, match = pair("c4 b3", clock=SLOW)
    tab, posts = visit(boss, through=network), []
    tab.page.on("request", lambda request: request.method == "POST" and posts.append(request))

    def double_click(url, button, **typed):
        network.delay = 0
        tab.go(url)
        for name, value in typed.items():
            tab.find(f"[name={name}]").fill(value)
        network.delay = 0.3
        tab.button(button).evaluate(PRESS_TWICE, 150)

    double_click(page_of(match, "extend"), "Extend deadline", reason="Ill", days="2")
    expect(tab.find(".messagelist")).to_have_text("Done. It is in the moderation log.")
    assert fresh(match).deadline == match.deadline + timedelta(days=2)

    double_click(page_of(player, "reset-link"), "Make a password reset link", reason="Forgot it")
    expect(tab.find("#link")).to_have_value(re.compile("/accounts/password/reset/key/"))

    double_click(page_of(player), "Save", username=f"{player}-san")
    expect(tab.find(".messagelist")).to_contain_text("was changed successfully")
    kinds = [entry.kind for entry in player.moderation_log.all()]
    assert kinds == ["rename", "reset_link", "extend"]
    assert len(posts) > len(kinds)


@pytest.mark.slow
def test_no_list_is_cut_off_on_a_french_phone(visit, boss):
    _, _, match = pair("c4 b3", clock=SLOW)
    tab = visit(boss, locale="fr-FR", **PHONE)
    for page in "/admin/matches/match/", "/admin/accounts/user/", page_of(match):
        cells = tab.go(page).find("#content table td:visible")
        edges = cells.evaluate_all("all => all.map(cell => cell.getBoundingClientRect().right)")
        assert max(edges) <= PHONE["viewport"]["width"], page
    expect(tab.find("td.field-player").first).to_have_attribute("data-heading", "Joueur")


@pytest.mark.slow
def test_sanctions_are_shown_in_a_running_match(visit, boss):
    player, _, match = pair("c4 b3")
    tab, admin = visit(player, match, **PHONE).connected(), visit(boss)
    notices, garden = tab.find("#from-moderators"), tab.find("#garden").bounding_box()

    confirm(admin, player, "warn")
    expect(notices).to_contain_text("A warning from a moderator: Be kind")
    expect(tab.button("Understood")).to_be_in_viewport()
    assert tab.find("#garden").bounding_box() == garden
    assert notices.bounding_box()["y"] + notices.bounding_box()["height"] <= garden["y"]
    tab.button("Understood").click()
    expect(notices).to_have_text("")

    confirm(admin, player, "mute", until=str(timezone.localdate() + timedelta(days=3)))
    expect(notices).to_contain_text("has muted you until")
    expect(tab.button("Send")).to_be_hidden()
    confirm(admin, player, "unmute")
    expect(notices).to_contain_text("can chat again")
    expect(tab.button("Send")).to_be_visible()
    assert tab.loads == 1

    confirm(admin, player, "suspend", reason="Engine help")
    expect(tab.find("main > .notice")).to_contain_text("Engine help")


@pytest.mark.slow
def test_deleting_an_account_on_a_slow_server_ends_on_its_confirmation(visit):
    tab = visit(None, "/accounts/signup/")
    tab.sign_up("leaver")
    tab.go("/accounts/delete/").connected()

    def answer_late(route):
        answer = route.fetch(max_redirects=0)
        tab.page.wait_for_timeout(6000)  # the socket says meanwhile that the session has ended
        route.fulfill(response=answer)

    tab.page.route("**/accounts/delete/", answer_late, times=1)
    tab.page.get_by_label("Your password").fill(factories.PASSWORD)
    tab.button("Delete my account").click()
    expect(tab.find("main > .notice")).to_have_text("Your account has been deleted.")


@pytest.mark.slow
def test_a_page_is_previewed_as_it_is_typed_and_fits_a_phone(visit, boss):
    tab = visit(boss, "/admin/clubhouse/page/add/", **PHONE)
    tab.find("[name=kind]").select_option("contact")
    expect(tab.find("[name=public]")).to_be_checked()
    tab.find("[name=body]").fill(f"**Hi** {'a' * 99}\n\n| {'b' * 99} |\n|--:|\n| c |")
    expect(tab.find(".preview strong")).to_have_text("Hi")
    tab.find("[name=_save]").click()
    expect(tab.find(".messagelist")).to_contain_text("This is a draft")
    expect(tab.go("/pages/contact/").find("td")).to_have_css("text-align", "right")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
