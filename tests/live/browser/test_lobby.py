"""Open home and lobby pages, which are kept up to date without asking."""

from playwright.sync_api import expect

from games.lobby import services
from games.matches import chat
from tests import factories
from tests.live.visitor import Visitor


def fetches_of(tab):
    """The list of what the tab asks for in the background, from now on."""
    paths = []
    tab.page.on("request", lambda sent: "hx-request" in sent.headers and paths.append(sent.url))
    return paths


def post_elsewhere(site):
    """Through the server, so that it tells the open pages."""
    poster = factories.person()
    Visitor(site.url).log_in(poster.username).post("/play/", against="anyone")
    return poster


def post_unannounced():
    terms = factories.terms(factories.SLOW)
    poster = factories.person()
    services.challenge(challenger=poster, terms=terms, opponents=[None], listed=True)
    return poster


def test_a_change_arrives_without_a_fetch_and_leaves_the_other_rows_alone(site, visit):
    first, tab = post_unannounced(), visit(factories.person(time_zone="UTC"))
    fetches = fetches_of(tab)
    tab.go("/").connected()
    accept = tab.find("#open-challenges .row", has_text=first.username).get_by_role("button")
    accept.focus()

    second = post_elsewhere(site)
    expect(tab.find("#open-challenges .name").first).to_have_text(second.username)
    expect(tab.find("#open-challenges .row").first).to_contain_text("Win +")
    expect(accept).to_be_focused()
    assert fetches == []


def test_a_page_without_a_socket_polls_and_catches_up_when_it_gets_one(visit, network):
    network.carries_websockets = False
    tab = visit(None, through=network)
    tab.page.clock.install()
    tab.go("/lobby/")
    polled = post_unannounced()
    tab.page.clock.fast_forward(30_000)
    expect(tab.find("#open-challenges .name").first).to_have_text(polled.username)

    missed = post_unannounced()
    network.carries_websockets = True
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.find("#open-challenges .name").first).to_have_text(missed.username)
    expect(tab.find("#open-challenges .row", has_text=polled.username)).to_have_count(1)


def test_nudges_that_came_before_the_socket_are_made_up_for(visit, network):
    player, rival = factories.person(), factories.person()
    match = factories.match(player, rival, clock=factories.SLOW)
    network.carries_websockets = False
    tab = visit(player, match, through=network)
    chat.say(seat=match.seat_of(rival.pk), text="Good luck")
    services.challenge(challenger=rival, terms=factories.terms(), opponents=[player])

    network.carries_websockets = True
    expect(tab.find("#lines")).to_contain_text("Good luck")
    expect(tab.find(".toasts")).to_contain_text(f"{rival} challenges you")
    latest = chat.fingerprint(match.pk, player.pk)
    expect(tab.find("#lines")).to_have_attribute("data-fingerprint", latest)
