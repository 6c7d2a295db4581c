import re

from django.utils import timezone
from playwright.sync_api import expect

from games.ladder.models import Rating
from games.matches.models import Match
from tests import factories
from tests.live.browser.tab import PHONE, act_elsewhere, moves_of, pair, play_out

EXPLAINED = re.compile(r"made a line of four|made a square|is left, so|All 16 tiles are taken")


def is_on_the_ladder(tab, name):
    rating = Rating.objects.get(player__username=name, ladder="okiya-live")
    assert rating.matches == 1
    expect(tab.find("#you")).to_contain_text(name)
    expect(tab.find("#you .rating")).to_contain_text(str(rating.points))


def test_two_newcomers_meet_by_link_play_a_rated_match_and_a_rematch(visit):
    host = visit(None, "/")
    host.link("Sign up to play other people and get a rating.").click()
    host.sign_up("hana")
    host.page.get_by_text("Invite a friend", exact=True).click()
    host.button("Create the link").click()

    guest = visit(None, host.find("#link").input_value(), **PHONE)
    guest.link("Sign up to accept").click()
    guest.sign_up("goro")
    guest.button("Accept").click()
    assert host.match_id == guest.match_id
    match = Match.objects.get(pk=host.match_id)
    spectator = visit(None, match)

    play_out(host, guest)
    for tab in host, guest, spectator:
        tab.shows(moves_of(match))
        expect(tab.prompt).to_have_text(EXPLAINED)
    assert spectator.loads == 1

    for tab, name in (host, "hana"), (guest, "goro"):
        tab.find(".controls").get_by_text("Ladder").click()
        is_on_the_ladder(tab, name)
        tab.go(match)

    host.button("Rematch").click()
    guest.button("Accept rematch").click()
    for tab in host, guest:
        expect(tab.button("Abort")).to_be_visible()
        tab.shows("")
    assert host.match_id == guest.match_id != match.pk


def test_a_newcomer_plays_a_bot_in_one_click_and_is_on_the_ladder(visit):
    newcomer = factories.person()
    tab = visit(newcomer, "/")
    tab.find("button[value=Sparrow]").click()
    assert tab.match_id
    play_out(tab)
    tab.find(".controls").get_by_text("Ladder").click()
    is_on_the_ladder(tab, newcomer.username)


def test_the_winning_line_lights_up_and_the_replay_steps_through(visit):
    opener, _, match = pair("c4 b3 c3 d1 c1 a3")
    tab = visit(opener, match)
    tab.take("c2")
    expect(tab.headline).to_have_text("You win")
    expect(tab.prompt).to_have_text(f"{opener} made a line of four.")
    expect(tab.find("#c1.winning, #c2.winning, #c3.winning, #c4.winning")).to_have_count(4)
    expect(tab.find(".near .change")).to_contain_text("+20")

    for control, tokens in ("back", 6), ("first", 0), ("forward", 1), ("4", 4):
        tab.find(f"#step-{control}").click()
        expect(tab.tokens).to_have_count(tokens)
    tab.page.keyboard.press("ArrowLeft")
    expect(tab.headline).to_have_text("After move 3")
    tab.find("#step-last").click()
    tab.shows(factories.OPENER_LINE)
    expect(tab.button("Rematch")).to_be_visible()


def test_a_finished_game_stays_in_view_and_then_gives_way(visit):
    opener, _, match = pair("c4 b3 c3 d1 c1 a3", format="sets")
    tab = visit(opener, match)
    tab.take("c2")
    cover = tab.find(".interlude:not([hidden])")
    seen = cover.evaluate("c => [c.innerText, c.querySelectorAll('.winning').length]")
    assert f"{opener} wins game 1" in seen[0]
    assert seen[1] == 4
    expect(cover).to_have_count(0)
    expect(tab.find("#table > .prompt")).to_contain_text("Game 2")
    tab.shows("")


def test_a_pair_shows_and_speaks_what_its_second_game_needs(site, visit):
    opener, answerer, match = pair("c4 b3 c3 d1 c1 a3", format="pair", clock=factories.SLOW)
    tab = visit(answerer, match, **PHONE).connected()
    act_elsewhere(site, match, opener, move="c2")
    needed, goal = "Win with 9 tiles left to draw the match.", tab.find("#table > .prompt .goal")
    expect(tab.find("#spoken")).to_contain_text(needed)
    expect(goal).to_contain_text(needed)
    expect(goal).to_be_in_viewport(ratio=1)


def test_a_double_click_that_dismisses_a_finished_game_takes_no_tile(visit):
    *_, match = pair(factories.OPENER_LINE, format="sets", clock=factories.SLOW)
    tab = visit(match.waiting_for)
    tab.page.clock.pause_at(timezone.now())  # so that it does not give way by itself
    tab.go(match).find("#a1").dblclick(force=True)
    tab.page.clock.resume()
    tab.take("d4")
    tab.shows("d4")


def test_a_draw_is_declined_and_then_agreed(visit):
    opener, answerer, match = pair("c4 b3")
    one, other = visit(opener, match), visit(answerer, match)
    one.button("Offer a draw").click()
    expect(other.find(".controls")).to_contain_text(f"{opener} offers a draw")
    other.button("Decline").click()
    expect(other.button("Decline")).to_be_hidden()
    other.button("Offer a draw").click()
    one.button("Accept a draw").click()
    for tab in one, other:
        expect(tab.headline).to_have_text("A draw")


def test_resigning_asks_first(visit):
    opener, answerer, match = pair("c4 b3")
    one, other = visit(opener, match), visit(answerer, match)
    one.button("Resign").click()
    one.button("Play on").click()
    one.take("c3")
    other.shows("c4 b3 c3")
    one.button("Resign").click()
    one.button("Yes, resign").click()
    expect(other.headline).to_have_text("You win")
    expect(one.prompt).to_have_text(f"{opener} resigned.")


def test_a_match_can_be_aborted_until_both_have_moved(site, visit):
    opener, answerer, match = pair("c4")
    tab = visit(opener, match)
    expect(tab.button("Abort")).to_be_visible()
    act_elsewhere(site, match, answerer, move="b3")
    expect(tab.button("Abort")).to_be_hidden()

    tab.go(factories.match(opener, answerer, "c4"))
    tab.button("Abort").click()
    expect(tab.headline).to_have_text("Match aborted")
    expect(tab.find(".controls")).to_contain_text("An aborted match changes no rating.")
